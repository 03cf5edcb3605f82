import io
import signal
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from itertools import count

import psycopg
import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from games.log import sql
from games.log.bulk import store_games
from games.log.models import Seat
from games.log.projections import REGISTERED, Projection, register, runner
from games.log.projections.models import Checkpoint, SkippedResult
from games.log.records import origin
from replays.analytics.models import Mixup, MoveCounts
from tests.replays.viewer.stored import tamper
from tests.support.disputes import Person, dispute, false_win, rule
from tests.support.servers import environment, wait_until
from tests.support.table import Table

from .projected import TABLE, note, seen

CLOCK = count(1_750_000_000_000, 1000)


@pytest.fixture(autouse=True)
def own_projections(empty_database):
    connection.cursor().execute(TABLE)
    before = dict(REGISTERED)
    yield
    REGISTERED.clear()
    REGISTERED.update(before)


def commit(table, stored=0, database=None):
    """Commits a table's new steps as a round does, and returns how many are now stored."""
    head = table.steps[stored - 1] if stored else origin(table.game)
    (database or connection.cursor()).execute(*sql.commit([(head, table.steps[stored:])]))
    return len(table.steps)


def ended(games):
    tables = [false_win(at=next(CLOCK)) for _ in range(games)]
    for table in tables:
        commit(table)
    return [table.game for table in tables]


def games_seen():
    return [game for _, game, _ in seen()]


def test_a_projection_hears_of_the_end_and_of_each_change_of_result_only():
    register(Projection("seen", note))
    changed, unchanged = false_win(), false_win()
    commit(Table().start())
    for table, decision, winner in ((changed, "award", 1), (unchanged, "stands", None)):
        stored = commit(table)
        case = dispute(table)
        stored = commit(table, stored)
        rule(table, case, Person(None, "Mo"), decision, winner)
        commit(table, stored)
        commit(table, stored)  # A second worker, which has lost the race.
        runner.catch_up()
    assert seen() == [(1, changed.game, 0), (2, changed.game, 1), (3, unchanged.game, 0)]


def test_a_late_commit_is_not_passed_by_and_a_rebuild_keeps_the_order():
    register(Projection("seen", note))
    first_to_end = false_win(at=1_700_000_000_000)
    with psycopg.connect(settings.DATABASE_URL) as slow:
        commit(first_to_end, database=slow)
        [first_to_commit] = ended(1)
        runner.catch_up()
    runner.catch_up()
    assert games_seen() == [first_to_commit, first_to_end.game]
    before = seen()
    call_command("rebuild", stdout=io.StringIO())
    assert seen() == before * 2


def test_a_new_or_changed_projection_goes_through_old_games_and_an_older_release_leaves_it():
    store_games([false_win().steps for _ in range(2)])
    mixups, sizes = Mixup.objects.count(), []
    first = Projection("new", lambda result: sizes.append(Mixup.objects.count()))
    register(first)
    runner.catch_up()
    assert sizes == [mixups] * 2 != [0, 0]

    REGISTERED["new"] = replace(first, version=2, cumulative_tables=(Mixup,))
    runner.catch_up()
    assert sizes[2:] == [0, 0]

    REGISTERED["new"] = first
    ended(1)
    runner.catch_up()
    assert len(sizes) == 4


def test_old_games_inline_rows_are_derived_again_after_an_upgrade_and_no_newer_games():
    [old] = ended(1)
    Seat.objects.update(place=None)
    runner.catch_up()
    assert sorted(Seat.objects.filter(game=old).values_list("place", flat=True)) == [1, 2]
    ended(1)
    behind = {each.name for each in runner.behind(runner.number_results())}
    assert "move_counts" in behind
    assert "inline_tables" not in behind


def test_a_failure_undoes_its_own_writes_and_stops_no_other_game_or_projection():
    games = ended(4)
    tamper("DELETE FROM games_event WHERE game_id = %s AND seq = 20", games[0])

    def fussy(result):
        note(result)
        if result.game == games[2]:
            connection.cursor().execute("SELECT 1 / 0")

    register(Projection("fussy", fussy))
    assert runner.catch_up() == []
    assert games_seen() == [games[1], games[3]]
    assert {str(each.game_id) for each in SkippedResult.objects.all()} == {games[0], games[2]}
    assert MoveCounts.objects.filter(by_people=True).count() == 4

    errors = io.StringIO()
    with pytest.raises(CommandError, match="2 damaged games"):
        call_command("rebuild", stdout=io.StringIO(), stderr=errors)
    assert "fussy failed (DataError" in errors.getvalue()


def test_an_outage_skips_nothing():
    games, outages = ended(2), [OperationalError("gone"), None]

    def interrupted(result):
        note(result)
        if outages and (error := outages.pop()):
            raise error

    register(Projection("interrupted", interrupted))
    assert [projection.name for projection in runner.catch_up()] == ["interrupted"]
    assert (seen(), MoveCounts.objects.count()) == ([], 4)
    assert runner.catch_up() == []
    assert games_seen() == games


def test_with_nothing_to_do_it_takes_three_reads():
    store_games([false_win().steps])
    with CaptureQueriesContext(connection) as queries:
        assert not runner.run_batches(runner.number_results())
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"] * 3


def test_two_workers_and_a_crash_give_each_result_once_and_in_order():
    with ExitStack() as stack:

        def worker(*fatal):
            command = [sys.executable, "-m", "tests.games.log.projected", *fatal]
            process = subprocess.Popen(
                command, env=environment(DJANGO_SETTINGS_MODULE="piles_backend.settings")
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        games = ended(20)
        assert worker("5").wait(60) == -signal.SIGKILL
        assert games_seen() == games[: Checkpoint.objects.get(name="seen").position] != games

        workers = [worker(), worker()]
        listening = "SELECT FROM pg_stat_activity WHERE query ^@ 'LISTEN' AND datname = %s"
        database = connection.connection
        wait_until(lambda: database.execute(listening, [database.info.dbname]).rowcount == 2)
        games += ended(30)  # These workers' idle timer is ten minutes, so only a notice wakes them.
        wait_until(lambda: len(seen()) >= len(games))
        assert [each.poll() for each in workers] == [None, None]
    assert [(position, game) for position, game, _ in seen()] == list(enumerate(games, 1))


def test_a_server_follows_results(start_server):
    ended(2)
    start_server()
    wait_until(lambda: MoveCounts.objects.count() == 4)
    ended(1)
    wait_until(lambda: MoveCounts.objects.count() == 6)
