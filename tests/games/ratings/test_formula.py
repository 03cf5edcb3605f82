"""What one game does to a rating. benchmarks/rating_accuracy.py plays whole seasons."""

from random import Random
from statistics import correlation

import pytest
from msgspec.structs import replace

from benchmarks.rating_accuracy import Rated, bot, farm, ranks
from games.bots.ratings import RATINGS
from games.ratings.formula import BOT_SIGMA, FLOOR, START, Entrant, rate


def test_each_place_is_worth_more_than_the_next():
    table = [Entrant(place) for place in (1, 2, 3, 4)]
    points = [rate(own, [each for each in table if each is not own]).points for own in table]
    assert points[0] > points[1] > 0 > points[2] > points[3]


def test_a_first_game_moves_a_rating_as_far_as_the_manual_says():
    bots = [Entrant(2, RATINGS["easy"], BOT_SIGMA)] * 3
    assert [rate(Entrant(place), bots).points for place in (1, 4)] == [350, -417]


def test_a_shared_place_moves_two_ratings_together():
    low, high = Entrant(1, 1000), Entrant(1, 1300)
    assert rate(low, [high]).points > 0 > rate(high, [low]).points


def test_a_rating_has_a_floor():
    assert rate(Entrant(2, FLOOR + 3), [Entrant(1, FLOOR)]).points == -3


@pytest.mark.parametrize("rival", [bot("beginner"), bot("easy"), Rated().entrant])
def test_500_easy_wins_stay_below_the_hard_bot(rival):
    assert START < farm(rival) < RATINGS["hard"]


def test_a_new_rating_that_was_lifted_by_staged_games_is_no_step_up():
    lifted = Entrant(0, farm(Rated().entrant), provisional=True)
    assert farm(lifted) == lifted.rating


def test_thirty_games_find_the_order_of_skill():
    rng = Random(1)
    skills = {Rated(): rng.gauss(1200, 300) for _ in range(100)}
    for _ in range(30):
        waiting = rng.sample(list(skills), len(skills))
        for first in range(0, len(waiting), 4):
            table = sorted(waiting[first : first + 4], key=lambda p: -rng.gauss(skills[p], 200))
            before = [replace(each.entrant, place=n) for n, each in enumerate(table, 1)]
            for n, each in enumerate(table):
                each.finish(n + 1, before[:n] + before[n + 1 :])
    found = [each.entrant.rating for each in skills]
    assert correlation(ranks(found), ranks(list(skills.values()))) >= 0.9
