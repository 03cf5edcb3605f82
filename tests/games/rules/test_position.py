"""Beginning a game from a position."""

from random import Random

import pytest
from msgspec.structs import replace

from games.bots import ticks
from games.log.audit import verify
from games.log.records import DamagedLog
from games.rules import commands as c
from games.rules import events as e
from games.rules.options import Options, Origin
from games.rules.position import position_of
from games.rules.refusals import Refused
from games.rules.rulesets import CURRENT
from games.simulation.match import Match
from tests.support.table import Table, card, sorted_deal


def begun_from(position, variant=False, seed=None, at=1_000_000):
    """One person, who has connected, in the first seat, and hard bots in the others."""
    sitters = (c.Sitter("player"), *(c.Sitter(bot="hard") for _ in position.seats[1:]))
    origin = Origin("position", "earlier", seed=seed)
    table = Table(seating=c.SeatTable(Options(variant), origin, sitters, position=position), at=at)
    table.do(c.Connect("player", request="test.1"))
    return table


def let_machines_play(table, ticks_at_most, rng):
    for _ in range(ticks_at_most):
        if (due := ticks.due_at(table.state)) is None:
            break
        table.at = max(table.at, due)
        table.record(ticks.on_tick(table.state, table.at, rng))
    return table


def audited(table):
    return verify(table.game, [step.record for step in table.steps]).state


def cards_of(state):
    seats = [(s.number, s.piles, s.seen, s.face_up, s.holding) for s in state.seated()]
    return seats, state.centre, state.slots


@pytest.mark.parametrize("variant", [False, True])
def test_any_moment_of_a_game_begins_another_that_verifies_alone(variant):
    match = Match(["easy", "medium", "hard"], Options(variant, "players"), 0, Random(3)).finish()
    moments = [s.state for s in match.steps if s.state.dealt_at and not s.state.result]
    checks = [state for state in moments if state.phase == "verifying"]
    chosen = [*Random(0).sample(moments, 40), *checks]
    assert checks
    assert any(seat.hand and len(seat.hand) == 3 for each in chosen for seat in each.seated())

    for moment in chosen:
        table = begun_from(position_of(moment), variant)
        assert cards_of(table.state) == cards_of(moment)
        let_machines_play(table, 40, Random(1))
        assert audited(table) == table.state
        if not table.state.result:
            begun_from(position_of(table.state), variant)  # Refused, were a card lost or doubled.


def test_a_swap_is_finished_where_it_was_begun_and_seats_keep_their_numbers():
    earlier = Table(3)
    earlier.do(c.Leave("player0"))
    earlier.start().act(1, "pick_up", pile=2)
    earlier.act(1, "discard", card=card(2, 1))
    earlier.act(earlier.state.host, "pause")
    assert earlier.state.phase == "paused"

    table = begun_from(position_of(earlier.state))
    table.wait(CURRENT.countdown)
    table.act(1, "take", card=card(12))

    assert table.state.seat(1).hand == (card(2, 0), card(12), card(2, 2), card(2, 3))
    assert table.state.seat(2).bot and not any(table.state.seat(2).seen)


def test_there_is_no_position_before_the_deal_or_after_the_end():
    table = Table()
    with pytest.raises(Refused, match="never_dealt"):
        position_of(table.state)
    table.start().call(0)
    with pytest.raises(Refused, match="nothing_left"):
        position_of(table.state)


DEAL = sorted_deal()([0, 1], False)


def with_first_seat(**changes):
    return replace(DEAL, seats=(replace(DEAL.seats[0], **changes), DEAL.seats[1]))


@pytest.mark.parametrize(
    "position",
    [
        replace(DEAL, centre=DEAL.centre[1:]),
        replace(DEAL, centre=(card(0), *DEAL.centre[1:])),
        replace(DEAL, centre=(*DEAL.centre, None, None, None)),
        with_first_seat(seat=1),
        with_first_seat(seat=-1),
        with_first_seat(face_up=(0,)),
        with_first_seat(seen=(6,)),
        with_first_seat(holding=0),
        with_first_seat(seen=(0,), face_up=(0,), holding=0),
        with_first_seat(seen=(0,), holding=0, discarded=card(0)),
    ],
)
def test_a_position_that_play_cannot_reach_is_refused(position):
    with pytest.raises(Refused, match="bad_position"):
        begun_from(position)


def test_a_shuffled_game_cannot_be_dealt_a_position():
    ahead = with_first_seat(seen=(0,), face_up=(0,))
    with pytest.raises(DamagedLog, match="the deal is not"):
        audited(Table(dealer=lambda *_: ahead).start())


def test_bots_with_one_seed_play_alike_on_any_worker_at_any_time():
    deal = position_of(Match(["easy"] * 3, Options(), 0, Random(5)).state)

    def moves(seed, at):
        table = let_machines_play(begun_from(deal, seed=seed, at=at), 150, Random(at))
        return [(s.state.at - at, s.event) for s in table.steps if isinstance(s.event, e.Move)]

    assert moves(7, 1_000_000) == moves(7, 5_012_345) != moves(8, 1_000_000)
