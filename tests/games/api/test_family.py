"""Help, the running score and spectators, from one game to the next."""

import httpx
import pytest

from games.log import history
from games.log.audit import verify
from games.log.bulk import store_games
from games.rules import commands as c
from games.rules.options import Help, Options
from tests.games.parties.guests import Party
from tests.support.client import Account
from tests.support.table import Table

from .test_rematches import described, rematch, table_of

BOTH = {"head_start": 2, "sees_piles": True}


@pytest.fixture
def three(server):
    return [Account(server, name) for name in ("Ada", "Bo", "Cy")]


def verified(game):
    return verify(game, history.records(game)).state


def played_after(earlier, players, winner, among_strangers=False):
    making = c.CreateGame(
        Options(), players[0], rematch_of=earlier.game, among_strangers=among_strangers
    )
    table = Table(players, seating=making)
    for seat, player in enumerate(players):
        table.do(c.Join(player))
        table.connect(seat)
    table.start().call(winner)
    return table


def test_help_carries_over_by_the_button_and_by_the_link(three):
    ada, bo, cy = three
    first = table_of(three, few_look_alikes=True)
    first.do(c.AddBot(first.players[0], "easy"))
    for seat, help in enumerate([Help(1), Help(2, True), Help(0, True), Help(3)]):
        first.do(c.SetHelp(first.players[0], seat, help))
    first.start().call(0)
    store_games([first.steps])

    second = rematch(bo, first.game)
    rematch(ada, first.game)
    cy.join(second)

    state = verified(second)
    assert [seat.help for seat in state.seated()] == [
        Help(2, True),
        Help(3),
        Help(1),
        Help(0, True),
    ]
    assert state.options.few_look_alikes
    assert BOTH.items() <= described(ada, second)["seats"][0].items()


@pytest.mark.parametrize("sets", [-1, 4, "many", None])
def test_a_head_start_out_of_range_is_refused_by_name(three, sets):
    game = three[0].create_game()
    answer = three[0].request("PUT", f"/api/games/{game}/seats/0/help/", {"head_start": sets})

    assert answer.status_code == 400 and "head_start" in answer.text


def test_the_score_follows_people_across_seats_and_follows_rulings(three):
    first = table_of(three[:2]).start()
    first.call(0)
    ada, bo = first.players
    second = played_after(first, [bo, ada], winner=1)
    third = played_after(second, [ada, bo], winner=0)
    fourth = played_after(third, [ada, bo], winner=0)
    public = played_after(fourth, [ada, bo], winner=0, among_strangers=True)
    for table, decision, winner in (second, "award", 0), (third, "void", None):
        table.do(c.OpenDispute(table.game, 1 - table.state.winner, table.state.calls[0].seq, "d"))
        table.do(c.RuleOnDispute(table.game, "moderator", decision, winner, "d"))
    store_games([table.steps for table in (first, second, third, fourth, public)])

    scores = [described(three[0], table.game)["score"] for table in (first, second, fourth, public)]
    assert scores == [
        None,
        {"games": 2, "wins": {"0": 1, "1": 1}},
        {"games": 3, "wins": {"0": 2, "1": 1}},
        None,
    ]


def test_only_a_spectator_who_came_before_the_end_is_told_of_a_private_rematch(server, three):
    ada, _, removed = three
    table = table_of(three)
    table.do(c.RemoveSeat(table.players[0], 2))
    table.players.pop()
    store_games([table.start().turn_up(0).steps])
    game, other = table.game, ada.create_game()

    def visit(table):
        page = httpx.get(f"{server.url}/games/{table}/")
        return {"Cookie": f"spectator={page.cookies.get('spectator')}"}

    def told(headers):
        answer = httpx.get(f"{server.url}/api/games/{game}/", headers=headers)
        return answer.json()["rematch"]

    in_time, elsewhere = visit(game), visit(other)
    with ada.connect(game) as socket:
        socket.act("call")
    second = rematch(ada, game)

    assert told(in_time) == {"id": second, "phase": "lobby", "seats": []}
    assert [told(each) for each in (visit(game), elsewhere, in_time | removed.headers)] == [
        None
    ] * 3


def test_an_organisers_help_reaches_the_next_rounds_table(server):
    party = Party(server, "Ada", "Bo", few_look_alikes=True)
    url, ada = f"{party.url}members/1/help/", party.members[0]
    assert ada.request("PUT", url, BOTH).status_code == 403
    assert party.organiser.request("PUT", f"{party.url}members/9/help/", BOTH).status_code == 404
    assert party.organiser.request("PUT", url, BOTH).status_code == 200
    party.order("rounds")
    party.organiser.request("PUT", url, {})

    state = verified(party.seen_by(ada)["game"])
    assert {seat.help for seat in state.seated()} == {Help(**BOTH), None}
    assert state.seat_of(ada.pseudonym).help and state.options.few_look_alikes
    assert party.seen_by(ada)["you"]["help"] is None
