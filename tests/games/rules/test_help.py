"""Head starts, seeing one's own piles, and the deck with few look-alikes."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from games.log.audit import verify
from games.log.measures import is_fresh_deal
from games.log.records import DamagedLog
from games.rules import commands as c
from games.rules.cards import FAMILY_OF, GARMENT_OF
from games.rules.deal import Easing, is_fair, shuffling
from games.rules.options import Help, Options, Origin
from games.rules.refusals import Refused
from tests.support.table import Table

BOTH = Help(2, sees_piles=True)


def helped(help, dealer=None, **options):
    table = Table(3, dealer or shuffling(Random(1)), **options)
    table.do(c.SetHelp(table.players[0], 1, help))
    return table


def audited(table):
    return verify(table.game, [step.record for step in table.steps]).state


@pytest.mark.parametrize("sets", [1, 2, 3])
def test_a_head_start_is_dealt_as_sets_face_up(sets):
    table = helped(Help(sets)).start()

    assert [seat.sets for seat in table.state.seated()] == [0, sets, 0]
    assert table.view(None)["seats"]["1"]["help"] == {"head_start": sets, "sees_piles": False}
    assert audited(table) == table.state


def test_no_game_with_help_is_a_fresh_deal():
    tables = (
        helped(None),
        helped(Help(1)),
        helped(Help(0, True)),
        helped(None, few_look_alikes=True),
    )
    assert [is_fresh_deal(table.state) for table in tables] == [True, False, False, False]


def test_only_that_seat_sees_its_piles_and_not_during_a_pause():
    table = helped(BOTH).start()

    assert table.view(1)["own_piles"] == list(map(list, table.state.seat(1).piles))
    assert not any("own_piles" in table.view(viewer) for viewer in (0, 2, None))
    table.act(0, "pause")
    assert "own_piles" not in table.view(1)


def test_a_change_asks_everyone_again_and_a_repeat_does_not():
    table = helped(BOTH)
    table.act(2, "ready")

    assert table.do(c.SetHelp(table.players[0], 1, BOTH)) == []
    assert table.state.seat(2).ready
    table.do(c.SetHelp(table.players[0], 1, Help()))
    assert not table.state.seat(2).ready
    assert table.state.seat(1).help is None


def test_help_is_for_the_host_to_give_before_the_deal():
    table = helped(BOTH)
    with pytest.raises(Refused, match="not_host"):
        table.do(c.SetHelp(table.players[2], 2, BOTH))
    with pytest.raises(Refused, match="no_such_seat"):
        table.do(c.SetHelp(table.players[0], 9, BOTH))
    with pytest.raises(Refused, match="already_started"):
        table.start().do(c.SetHelp(table.players[0], 2, BOTH))


def test_a_seats_next_occupant_does_not_inherit_its_help():
    table = helped(BOTH)
    table.do(c.Leave(table.players[1]))
    table.do(c.Join("newcomer"))

    assert table.state.seat(1).help is None


def test_a_rated_game_has_no_help():
    sitters = c.Sitter("a", help=BOTH), c.Sitter("b")
    with pytest.raises(Refused, match="no_help_here"):
        Table(seating=c.SeatTable(Options(), Origin("quick_play"), sitters))
    with pytest.raises(Refused, match="not_host"):
        Table(origin=Origin("quick_play")).do(c.SetHelp("player0", 0, BOTH))


@pytest.mark.parametrize(
    "dealt",
    [Easing(True), Easing(True, {1: Help(3)}), Easing(True, {2: BOTH}), Easing(False, {1: BOTH})],
)
def test_an_audit_catches_a_deal_that_is_not_as_agreed(dealt):
    def dealer(seats, variant, easing):
        return shuffling(Random(1))(seats, variant, dealt)

    with pytest.raises(DamagedLog, match="the deal is not"):
        audited(helped(BOTH, dealer, few_look_alikes=True).start())


def test_a_head_start_of_mixed_piles_is_not_fair():
    easing = Easing(helps={0: Help(1)})
    deal = shuffling(Random(1))([0, 1], False, easing)
    first = replace(deal.seats[0], piles=deal.seats[0].piles[::-1])

    assert is_fair(deal, [0, 1], False, easing)
    assert not is_fair(replace(deal, seats=(first, deal.seats[1])), [0, 1], False, easing)


@pytest.mark.parametrize(
    ("players", "variant", "pairs"), [(2, True, 0), (3, False, 3), (5, False, 15), (8, True, 54)]
)
def test_few_look_alikes_are_as_few_as_the_size_allows(players, variant, pairs):
    for seed in range(10):
        deal = shuffling(Random(seed))(range(players), variant, Easing(few_look_alikes=True))
        cards = [*deal.centre, *(card for s in deal.seats for pile in s.piles for card in pile)]
        families = Counter(FAMILY_OF[garment] for garment in set(map(GARMENT_OF.get, cards)))

        assert sum(n * (n - 1) // 2 for n in families.values()) == pairs
        assert is_fair(deal, range(players), variant, Easing(few_look_alikes=True))
