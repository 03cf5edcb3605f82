"""Whole games. benchmarks/bot_games.py plays many more."""

import pytest

from games.bots.ratings import RATINGS, level_for
from games.rules import events as e
from games.rules.cards import FAMILY_OF, GARMENT_OF
from games.rules.timing import MINUTE

from .person import CHILD, STRONG, play_against
from .tables import Company, bot_game, ends_in_a_true_call, wins


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize("variant", [False, True])
@pytest.mark.parametrize("verification", ["automatic", "players"])
def test_bots_finish_with_a_true_call_and_break_no_rule(players, variant, verification):
    levels = (["easy", "medium", "hard"] * 3)[:players]
    match = bot_game(levels, players, variant=variant, verification=verification)
    assert ends_in_a_true_call(match.state)
    refusals = {step.event.code for step in match.steps if isinstance(step.event, e.ActionRefused)}
    assert refusals <= {"card_gone"}


@pytest.mark.parametrize(
    ("level", "rival"),
    [("expert", "hard"), ("hard", "medium"), ("medium", "easy"), ("easy", "beginner")],
)
def test_each_level_beats_the_one_below(level, rival):
    assert wins(level, rival, games=60) >= 45


def test_a_person_at_two_seconds_a_move_mostly_beats_easy():
    assert sum(play_against(["easy"], seed).winner == 0 for seed in range(40)) > 20


def test_a_slow_and_forgetful_child_mostly_beats_the_beginner():
    assert sum(play_against(["beginner"], seed, **CHILD).winner == 0 for seed in range(30)) >= 20


def test_a_strong_player_mostly_loses_to_the_expert_but_not_always():
    assert 3 <= sum(play_against(["expert"], seed, **STRONG).winner == 0 for seed in range(30)) < 15


def test_beginners_vote_before_the_verification_runs_out():
    match = bot_game(["expert", "beginner", "beginner"], seed=1, verification="players")
    assert len(match.state.result.call.votes) == 2


@pytest.mark.parametrize("level", RATINGS)
def test_the_bot_that_fits_a_rating_is_the_nearest(level):
    assert level_for(RATINGS[level] - 100) == level_for(RATINGS[level] + 100) == level


def test_easy_bots_call_falsely_over_look_alikes_and_then_mend_it():
    states = [bot_game(["easy"] * 2, seed, verification="players").state for seed in range(60)]
    assert all(map(ends_in_a_true_call, states))
    false_calls = [(state, call) for state in states for call in state.calls if call.mixed]
    assert 5 < len(false_calls) < 50
    assert any(state.winner == call.seat for state, call in false_calls)
    for _, call in false_calls:
        for pile in call.piles:
            assert len({FAMILY_OF[GARMENT_OF[card]] for card in pile}) == 1


def test_better_bots_never_turn_up_a_mixed_pile():
    steps = [step for seed in range(10) for step in bot_game(["medium", "hard"], seed).steps]
    turned = [step.event.is_set for step in steps if isinstance(step.event, e.PileTurnedUp)]
    assert set(turned) == {True}


def test_bots_lose_some_races():
    events = [step.event for step in bot_game(["hard"] * 8, seed=1).steps]
    margins = [event.margin_ms for event in events if isinstance(event, e.ActionRefused)]
    takes = sum(isinstance(event, e.CardTaken) for event in events)
    assert 0.01 < len(margins) / takes < 0.2
    assert all(0 <= margin <= 650 for margin in margins)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_slow_person_does_not_stall_a_bot(level):
    for seed in range(5):
        assert ends_in_a_true_call(play_against([level], seed, pace_ms=10_000, idle_rule=False))


@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_bot_can_win_once_a_stand_in_frees_a_leavers_cards(players):
    for seed in range(5):
        table = Company(["medium"] * (players - 1), seed)
        table.wait(30 * MINUTE)
        assert table.state.seat(0).stand_in
        assert ends_in_a_true_call(table.state)
        assert table.state.winner != 0
