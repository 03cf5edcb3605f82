"""The Play button on two real servers that share one Postgres and one Redis."""

import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.conf import settings

from games.accounts.models import Player
from games.log import history
from games.log.audit import verify
from games.log.bulk import store_games
from games.log.models import Seat
from games.quick_play.matchmaker import ORIGIN
from games.ratings.models import RatedSeat
from games.rules import commands as c
from games.rules.rulesets import CURRENT
from tests.support.client import Account, Browser, Socket
from tests.support.servers import Server, environment, wait_until
from tests.support.table import Table, card, sorted_deal

EXAMPLE = Path(__file__).parents[3] / "examples" / "bot.py"


@pytest.fixture(scope="module")
def other(database):
    running = Server(DATABASE_URL=settings.DATABASE_URL).start()
    yield running
    running.stop()


@pytest.fixture(autouse=True)
def nobody_waiting(server):
    """Each test's people leave, so that they neither meet the next test's nor keep bots busy."""
    yield
    waiting = Seat.objects.filter(game__origin="quick_play", game__phase="lobby", bot=None)
    for game, token in waiting.values_list("game_id", "player__auth_token"):
        Account(server, token=token).post(f"/api/games/{game}/leave/")


def press(account, server=None):
    answer = account.post("/api/quick-play/", server=server)
    assert answer.status_code == 200, answer.text
    return answer.json()["id"]


def pseudonym(account):
    return Player.objects.get(auth_token=account.token).pseudonym


def ms_ago(ms):
    return int(time.time() * 1000) - ms


def test_a_crowd_that_presses_on_both_servers_at_once_gets_one_seat_each(server, other):
    crowd = [Account(server) for _ in range(22)]
    presses = [(account, each) for account in crowd for each in (server, other)]

    with ThreadPoolExecutor(len(presses)) as pool:
        games = list(pool.map(lambda pair: press(*pair), presses))

    assert games[::2] == games[1::2]
    assert sorted(Counter(games[::2]).values()) == [2, 4, 4, 4, 4, 4]
    for account, game in zip(crowd, games[::2], strict=True):
        [seat] = Seat.objects.filter(player_id=pseudonym(account))
        assert str(seat.game_id) == game
        assert verify(game, history.records(game)).state.seat(seat.number).player == seat.player_id


def test_it_is_the_same_table_until_they_leave(server, other):
    people = [Browser(server) for _ in range(4)]
    [game] = {press(each) for each in people}
    people[0].post(f"/api/games/{game}/leave/")
    people[0] = Browser(server)
    assert press(people[0], other) == game

    sockets = [each.connect(game) for each in people]
    sockets[0].wait_for_phase("countdown")
    assert not any(seat.get("script") for seat in sockets[0].view["seats"].values())
    assert press(people[1], other) == game
    people[1].post(f"/api/games/{game}/leave/")
    assert press(people[1]) != game


def test_bots_come_to_a_table_whose_server_has_gone_and_a_late_press_goes_elsewhere(server):
    waiting, late = Browser(server), Browser(server)
    table = Table([pseudonym(waiting)], at=ms_ago(CURRENT.gathering), origin=ORIGIN)
    store_games([table.steps])

    assert press(late) != table.game
    assert press(waiting) == table.game
    with waiting.connect(table.game) as socket:
        socket.wait_for_phase("countdown")
    assert [seat.get("bot") for seat in socket.view["seats"].values()] == [None, *["easy"] * 3]


def test_a_script_meets_no_person_whichever_way_it_connects(server):
    person, sly, script = Browser(server), Browser(server), Browser(server)
    peoples = press(person)
    assert press(sly) == peoples
    scripts = press(Account(server, token=script.token))
    assert scripts != peoples

    refused = Socket(server, peoples, Account(server, token=sly.token).headers)
    assert refused.messages[0]["code"] == "people_only"
    with script.connect(scripts) as with_a_cookie:
        assert with_a_cookie.view["seats"]["0"]["script"]
    assert press(script) == scripts


def test_someone_who_never_came_is_not_rated(server):
    absent, winner = (pseudonym(Account(server)) for _ in range(2))
    table = Table([absent], origin=ORIGIN)
    table.do(c.Join(winner, level="easy"))
    table.connect(1)
    table.wait(CURRENT.gathering_limit + CURRENT.countdown)
    table.call(1)
    store_games([table.steps])

    rated = RatedSeat.objects.filter(game_id=table.game, player__isnull=False)
    assert wait_until(lambda: dict(rated.values_list("player", "place"))) == {
        absent: None,
        winner: 1,
    }


def test_the_example_bot_plays_a_game_to_its_end_and_is_marked_as_a_script(server, in_play):
    """The two cards that it lacks lie in the centre."""
    deal = sorted_deal((card(6), card(12)), (card(7), card(12, 1)))
    table, [_, script] = in_play(dealer=deal)
    variables = environment(PILES_TOKEN=script.token, no_proxy="*")

    command = [sys.executable, EXAMPLE, server.url, table.game]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120, env=variables)

    assert run.stdout.endswith("I won.\n"), run.stderr
    seats = Seat.objects.filter(game_id=table.game).order_by("number")
    assert list(seats.values_list("script", "won")) == [(False, False), (True, True)]
    replay = script.get(f"/api/replays/{table.game}/timeline/").json()
    assert [seat.get("script") for seat in replay["seats"]] == [None, True]
