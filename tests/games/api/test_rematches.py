import pytest
from rest_framework.authtoken.models import Token

from games.api.tables import secret_id
from games.log import history
from games.log.bulk import store_games
from games.rules import commands as c
from tests.support.client import Account
from tests.support.table import Table


@pytest.fixture
def pair(server):
    return Account(server, "Ada"), Account(server, "Bo")


def table_of(accounts, game=None, **options):
    table = Table(
        [Token.objects.get(key=each.token).user.pseudonym for each in accounts], **options
    )
    if game:
        steps, table.steps, table.game = table.steps, [], str(game)
        for step in steps:
            table.record([step.event])
    return table


def finished(accounts, game=None, **options):
    table = table_of(accounts, game, **options).start()
    table.call(0)
    return table


def rematch(account, game):
    return account.post(f"/api/games/{game}/rematch/").json()["id"]


def described(account, game):
    return account.get(f"/api/games/{game}/").json()


def close(game, *accounts):
    for account in accounts:
        account.post(f"/api/games/{game}/leave/")


def test_a_late_press_makes_a_table_of_its_own_and_every_link_is_logged(pair):
    ada, bo = pair
    first = finished(pair, variant=True)
    second = finished(pair, secret_id("rematch", first.game))
    first.do(c.OfferRematch(first.players[0], 0))
    store_games([first.steps, second.steps])

    third, late = rematch(ada, second.game), rematch(bo, first.game)
    close(late, bo)
    later = rematch(bo, first.game)

    assert len({second.game, third, late, later}) == 4
    states = [history.head(game).state for game in (third, late, later)]
    assert [state.rematch_of for state in states] == [second.game, first.game, first.game]
    assert [state.options.variant for state in states] == [False, True, True]
    assert history.head(first.game).state.seat(1).rematch == 2


def test_an_unnumbered_rematch_carries_on_for_its_own_game_alone(pair):
    _, bo = pair
    first = finished(pair)
    second = finished(pair, secret_id("rematch", first.game))
    third = table_of(pair[:1], secret_id("rematch", second.game))
    for table in (first, second):
        table.do(c.OfferRematch(table.players[0], 0))
    store_games([first.steps, second.steps, third.steps])

    assert rematch(bo, first.game) != third.game
    assert rematch(bo, second.game) == third.game


def test_a_rematch_that_has_started_takes_nobody_and_logs_no_offer(pair):
    ada, bo = pair
    first = finished(pair)
    store_games([first.steps])
    second = rematch(ada, first.game)
    assert described(ada, second)["rematch_of"] == {"id": first.game, "awaited": ["Bo"]}
    ada.post(f"/api/games/{second}/bots/")
    with ada.connect(second) as socket:
        socket.act("ready")

    assert bo.post(f"/api/games/{first.game}/rematch/").json()["code"] == "already_started"
    assert history.head(first.game).state.seat(1).rematch is None
    assert described(bo, first.game)["rematch"]["phase"] != "lobby"
    assert rematch(ada, first.game) == second


def test_strangers_learn_neither_private_tables_id_from_the_other(server, pair):
    ada, stranger = pair[0], Account(server)
    first = finished(pair)
    store_games([first.steps])
    second = rematch(ada, first.game)
    assert second not in stranger.get(f"/api/games/{first.game}/").text
    close(second, ada)

    assert history.head(second).state.rematch_of == first.game
    for known, hidden in ((first.game, second), (second, first.game)):
        for path in ("", "events/"):
            answer = stranger.get(f"/api/games/{known}/{path}")
            assert answer.status_code == 200 and hidden not in answer.text
