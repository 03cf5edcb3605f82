from games.bots.skills import LEVELS
from games.rules.timing import DAY
from games.simulation.series import Series

NOW = 1_800_000_012_345


def play(series, number):
    return [step.event for step in series.play(number).steps]


def test_play_depends_on_the_seed_and_the_number_but_not_on_the_time():
    game = play(Series(7, None, NOW), 3)
    assert game == play(Series(7, None, NOW + 987_654), 3)
    assert game != play(Series(8, None, NOW), 3)
    assert game != play(Series(7, None, NOW), 4)


def test_a_series_mixes_its_tables_over_past_weeks():
    states = [Series(1, None, NOW).play(number).state for number in range(50)]
    assert len({len(list(state.seated())) for state in states}) >= 5
    assert len({(state.options.variant, state.options.verification) for state in states}) == 4
    assert {seat.bot for state in states for seat in state.seated()} == set(LEVELS)
    assert len({(NOW - state.at) // (7 * DAY) for state in states}) >= 5
    assert all(state.at < NOW for state in states)
