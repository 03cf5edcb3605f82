from games.log.bulk import store_games
from games.log.projections import runner
from replays.analytics.models import MoveCounts
from replays.analytics.move_counts import MARGIN_BINS, REACTION_BINS
from tests.support.disputes import finish_falsely

from .scenes import race


def test_a_live_game_is_counted_once_it_has_ended_and_its_reactions_without_lag(
    empty_database, commit
):
    table = race()
    store_games([table.steps])
    assert not MoveCounts.objects.exists()
    stored = len(table.steps)
    commit(finish_falsely(table), stored)
    runner.catch_up()
    people = MoveCounts.objects.get(by_people=True)
    assert people.margins[MARGIN_BINS.index(25)] == sum(people.margins) == 1
    # Two cards lay for 600 and 640 ms, and the first one's taker had 110 ms of lag.
    counted = {start: n for start, n in zip(REACTION_BINS, people.reactions, strict=True) if n}
    assert counted == {250: 1, 500: 1}
