"""Every claim agrees with the fold, and the measures and the advice tell players apart."""

from collections import Counter
from random import Random
from typing import get_args
from unittest.mock import patch

import pytest

from games.bots import ticks
from games.rules import commands as c
from games.rules.actions import PutDown, TurnUp
from games.rules.deal import shuffling
from games.rules.position import position_of
from games.rules.rulesets import CURRENT
from replays.review.moments import Kind
from replays.review.review import review
from tests.games.rules.test_position import begun_from, let_machines_play
from tests.support.monkey import any_action
from tests.support.table import Table

from .claims import Game
from .planted import ADVICE, advice_given, measures_by_level, planted_game, play_sensibly


def unruly_game(seed):
    """People who play now well and now at random, rearrange, pause, drop out and come back."""
    rng = Random(seed)
    table = Table(rng.randint(2, 4), shuffling(rng), variant=seed % 2 == 1).start()

    def forgets_to_turn_up(action):
        return PutDown() if type(action) is TurnUp and rng.random() < 0.6 else action

    while table.state.seq < 350 and not table.state.result:
        table.wait(rng.choice([50, 400, 2000]))
        state = table.state
        seat = rng.choice(list(state.seated()))
        if state.result:
            break
        if rng.random() < (0.02 if seat.socket else 0.06):
            (table.disconnect if seat.socket else table.connect)(seat.number)
        elif seat.stand_in and not seat.socket and state.phase == "playing":
            table.do(c.BotPlay(seat.number, ticks.action_of(state, seat, table.at, rng)))
        elif seat.socket and state.phase == "playing" and rng.random() < 0.7:
            play_sensibly(table, seat.number, rng, forgets_to_turn_up)
        elif seat.socket:
            table.act(seat.number, **any_action(table.view(seat.number), rng))
    table.wait(CURRENT.pause_limit + CURRENT.time_limit)
    return table


def taken_over(seed):
    """A game that begins part-way through another, and whose person leaves it to a stand-in."""
    rng = Random(seed)
    moment = rng.choice(planted_game("none", "medium", 3, seed).steps[20:-10]).state
    return let_machines_play(begun_from(position_of(moment)), 5000, rng)


def test_every_claim_agrees_with_the_fold():
    games = [unruly_game(seed) for seed in range(12)]
    games += [planted_game(each, "medium", 2 + seed, seed) for each in ADVICE for seed in range(2)]
    games += [taken_over(seed) for seed in range(6)]
    checked = Counter()
    for game in games:
        with patch("replays.review.review.most_telling", list):
            findings = review(game.steps)
        Game(game.steps).check(findings)
        checked.update(each.kind for seat in findings.review.seats for each in seat.moments)
    assert all(checked[kind] >= 5 for kind in get_args(Kind)), checked
    kinds = {step.event.kind for game in games for step in game.steps}
    assert kinds >= {"stand_in_started", "player_returned", "piles_rearranged", "game_paused"}


def test_a_review_shows_at_most_three_moments_and_no_two_alike():
    seats = review(planted_game("fooled", "medium", 4, 0).steps).review.seats
    assert max(len(seat.moments) for seat in seats) == 3
    assert all(len(seat.moments) == len({each.kind for each in seat.moments}) for seat in seats)


@pytest.mark.parametrize("weakness", ADVICE)
def test_a_planted_weakness_is_the_one_that_is_named(weakness):
    given = advice_given(weakness, range(20))
    assert given[ADVICE[weakness]] >= 16, given


def test_the_measures_put_the_levels_in_order():
    weakest_first = measures_by_level(range(5)).values()
    paces, looks = [m.pace for m in weakest_first], [m.look_ms for m in weakest_first]
    assert paces == sorted(set(paces))
    assert looks == sorted(set(looks), reverse=True)
    beginner, *_, expert = weakest_first
    assert beginner.helpful_percent < expert.helpful_percent
