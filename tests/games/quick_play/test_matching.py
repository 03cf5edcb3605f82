from random import Random

import pytest

from games.quick_play.matching import SEATS, Entrant, match


def people(*ratings):
    return [Entrant(f"rated {rating}", rating, False) for rating in ratings]


def joining(matches):
    return [(each.game, [entrant.rating for entrant in each.joining]) for each in matches]


def test_a_crowd_is_split_by_rating():
    matches = match({}, people(700, 1500, 710, 1510, 720, 1520, 730, 1530), busy=False)

    assert joining(matches) == [(None, [700, 710, 720, 730]), (None, [1500, 1510, 1520, 1530])]


def test_the_closer_of_two_tables_is_chosen():
    gathering = {"weak": people(800), "strong": people(1400)}

    assert joining(match(gathering, people(1300), busy=False)) == [("strong", [1300])]


@pytest.mark.parametrize(("busy", "game"), [(False, "weak"), (True, None)])
def test_any_company_will_do_unless_better_is_likely_to_come(busy, game):
    assert joining(match({"weak": people(800)}, people(1500), busy=busy)) == [(game, [1500])]


@pytest.mark.parametrize("busy", [False, True])
def test_everyone_gets_one_seat_and_no_script_meets_a_person(busy):
    rng = Random(1)
    for _ in range(200):
        crowd = [Entrant(str(n), rng.randint(500, 1800), rng.random() < 0.3) for n in range(30)]
        gathering = {each.player: [each] for each in crowd[: rng.randint(0, 5)]}
        entrants = crowd[5 : rng.randint(5, 30)]

        matches = match(gathering, entrants, busy=busy)

        assert sorted(entrant for each in matches for entrant in each.joining) == sorted(entrants)
        for table in matches:
            assert len(table.everyone) <= SEATS
            assert len({each.script for each in table.everyone}) == 1
