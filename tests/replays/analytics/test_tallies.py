from games.log.bulk import rebuild_games, store_games
from replays.analytics import tallies
from replays.analytics.models import Mixup, Tally
from tests.support.disputes import finish_falsely

from .scenes import bot_games, race


def stored_rows():
    return [sorted(model.objects.values_list()) for model in (Tally, Mixup)]


def test_the_job_and_a_rebuild_give_what_storing_gave(empty_database, monkeypatch):
    games = [*bot_games(3), finish_falsely(race()).steps, race().steps]
    store_games(games)
    expected = stored_rows()
    assert len(expected[0]) == 2 * 4
    assert expected[1]

    Tally.objects.update(reactions=[])
    rebuild_games(games)
    assert stored_rows() == expected

    Tally.objects.all().delete()
    Mixup.objects.all().delete()
    monkeypatch.setattr(tallies, "GAMES_A_RUN", 3)
    sweep = tallies.Sweep()
    sweep()
    sweep()
    assert stored_rows() == expected


def test_the_job_tallies_a_live_game_once_it_has_ended(empty_database, commit):
    table, sweep = race(), tallies.Sweep()
    store_games([table.steps])
    sweep()
    assert stored_rows() == [[], []]
    stored = len(table.steps)
    commit(finish_falsely(table), stored)
    sweep()
    people = Tally.objects.get(by_people=True)
    assert people.margins[tallies.MARGIN_BARS.index(25)] == sum(people.margins) == 1
    assert people.reactions[tallies.REACTION_BARS.index(500)] == sum(people.reactions) == 2
