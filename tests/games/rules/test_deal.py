from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from games.rules.cards import FAMILY_OF, GARMENT_OF, GARMENTS, odd_cards
from games.rules.deal import is_fair, shuffling
from tests.support.table import card

SETS = {2: 13, 3: 19, 4: 25, 5: 31, 6: 37, 7: 43, 8: 49}


def cards_in(deal):
    return [each for seat in deal.seats for pile in seat.piles for each in pile] + [*deal.centre]


def test_the_deck_is_fifty_sets_of_four():
    assert len(GARMENT_OF) == 200
    assert Counter(GARMENT_OF.values()) == dict.fromkeys(GARMENTS, 4)


@pytest.mark.parametrize("variant", [False, True])
@pytest.mark.parametrize("players", SETS)
def test_everyone_gets_six_piles_of_four_from_whole_sets(players, variant):
    deal = shuffling(Random(players))(range(players), variant)

    sets = Counter(GARMENT_OF[each] for each in set(cards_in(deal)))
    assert list(sets.values()) == [4] * (SETS[players] + variant)
    assert [[len(pile) for pile in seat.piles] for seat in deal.seats] == [[4] * 6] * players
    assert len(deal.centre) == (8 if variant else 4)
    assert is_fair(deal, range(players), variant)


def test_even_the_smallest_deal_holds_several_families_of_look_alikes():
    for seed in range(200):
        garments = {GARMENT_OF[each] for each in cards_in(shuffling(Random(seed))([0, 1], False))}
        families = Counter(FAMILY_OF[garment] for garment in garments)
        assert sum(size >= 3 for size in families.values()) >= 3


def test_a_deal_with_a_card_twice_is_not_fair():
    deal = shuffling(Random(1))([0, 1], False)
    doubled = replace(deal, centre=(deal.seats[0].piles[0][0], *deal.centre[1:]))

    assert not is_fair(doubled, [0, 1], False)


def test_the_odd_cards_of_a_pile_are_those_outside_its_commonest_garment():
    assert odd_cards([card(1), card(0, 0), card(0, 1), card(0, 2)]) == (card(1),)
    assert odd_cards([card(0, colour) for colour in range(4)]) == ()
