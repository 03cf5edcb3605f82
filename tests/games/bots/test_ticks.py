from random import Random

import pytest

from games.bots import ticks
from games.log import redecide as audit
from games.protocol.views import view
from games.rules import actions as a
from games.rules import commands as c
from games.rules import events as e
from games.rules.rulesets import CURRENT
from games.rules.timing import MINUTE
from tests.support.table import Table, card, sorted_deal

from .person import Person
from .tables import Company, bot_game

ALL_UP = (True,) * 6
STRIPED, POCKET, IN_CENTRE = "tshirt-striped:red", "tshirt-pocket:red", "hoodie-laced:red"


def of_kind(table, kind):
    return [event for event in table.events if isinstance(event, kind)]


def test_a_tick_gives_events_from_the_due_time_on_and_none_before():
    for step in bot_game(["easy", "easy", "hard"], seed=2, verification="players").steps:
        state = step.state
        if (due := ticks.due_at(state)) is not None:
            assert not ticks.on_tick(state, due - 1, Random(0))
            assert ticks.on_tick(state, due, Random(0))
            assert ticks.on_tick(state, due + MINUTE, Random(0))
    assert ticks.due_at(state) is None


def test_a_late_tick_moves_one_bot_once():
    table = Company(["hard"] * 3)
    table.at += 30_000
    movers = [table.log(ticks.on_tick(table.state, table.at, table.rng)) for _ in range(4)]
    assert sorted([event.seat for event in events] for events in movers) == [[], [1], [2], [3]]


def test_a_persons_move_never_brings_the_due_time_forward():
    table, person = Company(["easy", "easy"]), Person(Random(0))
    for _ in range(60):
        table.wait(900)
        for action in (person.choose(view(table.state, 0, {})), a.Take("no:card")):
            before = ticks.due_at(table.state)
            table.act(action)
            assert ticks.due_at(table.state) >= before


def test_bots_rest_during_a_pause():
    table = Company(["hard"])
    table.act(a.Pause())
    table.wait(10 * MINUTE)
    assert table.state.seat(1).moves == 0
    table.act(a.Resume())
    table.wait(6000)
    assert table.state.seat(1).moves > 0


@pytest.mark.parametrize("about_to", ["take", "call"])
def test_takes_and_calls_wait_for_the_slowest_link(about_to):
    table = Company(["hard"])
    if about_to == "call":
        table.change(1, face_up=ALL_UP)
    else:
        table.send(c.BotPlay(1, a.PickUp(0)))
        table.send(c.BotPlay(1, a.Discard(table.state.seat(1).hand[0])))
    unheld = ticks.due_at(table.state)
    table.change(0, rtt_ms=110)
    assert ticks.due_at(table.state) == unheld + 110

    events = ticks.on_tick(table.state, unheld + 110, table.rng)
    assert events[0].hold_ms == 110
    audit.check(table.state, events, unheld + 110)


def verify_a_call(level, seed, swap=None):
    table = Company([level], seed, verification="players")
    table.sort_cards()
    if swap:
        table.swap(*swap)
    table.change(0, face_up=ALL_UP)
    table.act(a.CallPiles())
    table.wait(CURRENT.verification - 1)
    [vote] = table.state.calls[0].votes
    return vote.challenged


@pytest.mark.parametrize(
    ("level", "swap", "challenges"),
    [
        ("easy", None, {None}),
        ("hard", None, {None}),
        ("medium", (STRIPED, POCKET), {0}),
        ("easy", (POCKET, IN_CENTRE), {1}),
        ("easy", (STRIPED, POCKET), {0, 1, None}),
    ],
)
def test_bots_vote_in_time_and_only_easy_ones_miss_a_look_alike(level, swap, challenges):
    assert {verify_a_call(level, seed, swap) for seed in range(60)} == challenges


def test_a_stand_in_mends_mixed_piles_then_rests_without_calling():
    table = Company(["hard"])
    table.change(1, bot=None, player="rival", socket="other")
    table.sort_cards()
    table.swap(STRIPED, POCKET)
    table.change(0, face_up=ALL_UP)
    table.send(c.Leave("person"))
    table.wait(70_000)
    assert table.state.seat(0).sets == 6
    assert ticks.next_turn(table.state) is None
    assert not of_kind(table, e.PilesCalled) + of_kind(table, e.ActionRefused)


def test_a_stand_in_finishes_a_swap_and_stops_when_the_person_returns():
    table = Company(["easy"])
    table.act(a.PickUp(2))
    table.act(a.Discard(table.state.seat(0).hand[0]))
    table.send(c.Leave("person"))
    table.wait(3000)
    [take] = [event for event in of_kind(table, e.CardTaken) if event.seat == 0]
    assert take.by == "stand_in"
    table.act(a.PutDown())
    moves = table.state.seat(0).moves
    table.wait(20_000)
    assert table.state.seat(0).moves == moves


def test_a_stand_in_votes():
    table = Company(["hard"], verification="players")
    table.sort_cards()
    table.change(1, face_up=ALL_UP)
    table.send(c.Leave("person"))
    table.wait(CURRENT.verification)
    assert [event.by for event in of_kind(table, e.CallConfirmed)] == ["stand_in"]
    assert table.state.winner == 1


def test_a_stream_of_false_calls_does_not_hold_a_bot_up():
    table = Table(1, sorted_deal((card(0), card(6))))
    table.do(c.AddBot("player0", "hard"))
    table.start().turn_up(0)
    for _ in range(20):
        table.at += 500
        table.record(ticks.on_tick(table.state, table.at, Random(0)))
        table.turn_up(0, [0]).act(0, "call")

    assert table.state.seat(0).false_calls == 3
    assert table.state.seat(1).moves >= 3
