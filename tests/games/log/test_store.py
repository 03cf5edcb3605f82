"""The one statement that commits a round, on real Postgres."""

import asyncio
from random import Random

import pytest
from django.conf import settings
from django.db import DatabaseError, connection
from msgspec import Raw
from msgspec.structs import replace

from games.log import history
from games.log.bulk import rebuild_games, store_games
from games.log.models import Call, Event, Game, Seat
from games.log.records import append, origin, time_of
from games.log.store import BadData, Store
from games.rules import commands as c
from games.rules import events as e
from tests.support.table import Table

pytestmark = pytest.mark.usefixtures("database")


def commit(*rounds):
    """Commits each round at the same time on a connection of its own. Returns their winners."""

    async def run(batches):
        store = Store(settings.DATABASE_URL)
        try:
            return await store.commit(batches)
        finally:
            await store.close()

    async def race():
        return await asyncio.gather(*map(run, rounds))

    return asyncio.run(race())


def stored_table():
    table = Table().start()
    store_games([table.steps])
    return table


def branch(head, *events):
    steps = [head]
    for event in events:
        steps.append(append(steps[-1], event, steps[-1].record.ticket + 1))
    return head, steps[1:]


def rows_of(game):
    tables = Game.objects.filter(id=game), *(m.objects.filter(game=game) for m in (Seat, Call))
    return [sorted(map(repr, table.values())) for table in tables]


def test_an_event_is_stored_with_its_ticket_time_version_and_hash():
    table = Table().start()
    commit([(origin(table.game), table.steps)])

    stored, record = Event.objects.filter(game_id=table.game).last(), table.head.record
    assert (stored.seq, stored.kind, stored.ticket) == (record.seq, "play_started", record.ticket)
    assert (stored.at, stored.version) == (time_of(record.ticket), 1)
    assert bytes(stored.hash).hex() == record.hash
    assert history.head(table.game).state == table.state


@pytest.mark.parametrize(
    "statement",
    ["UPDATE games_event SET seat = 1", "DELETE FROM games_event", "TRUNCATE games_event"],
)
def test_the_database_refuses_to_change_the_log(statement):
    stored_table()

    with pytest.raises(DatabaseError, match="append-only"), connection.cursor() as cursor:
        cursor.execute(statement)


def test_a_loser_adds_nothing_even_past_the_winners_last_event():
    table, other = stored_table(), stored_table()
    commit([branch(table.head, e.IdleWarned(0))])

    longer = branch(table.head, e.HostChanged(1), e.IdleWarned(1))
    assert commit([longer, branch(other.head, e.IdleWarned(0))]) == [{other.game}]
    assert history.head(table.game).event == e.IdleWarned(0)
    assert Game.objects.get(id=table.game).host == 0


def test_an_event_goes_in_only_after_the_hash_that_it_follows():
    table = stored_table()
    commit([branch(table.head, e.IdleWarned(0))])
    _, [never_stored] = branch(table.head, e.IdleWarned(1))

    assert commit([branch(never_stored, e.IdleWarned(0))]) == [set()]


def test_racing_workers_neither_deadlock_nor_fork():
    tables, rng = [Table().start() for _ in range(30)], Random(1)
    store_games([table.steps for table in tables])
    for _ in range(5):
        heads = [history.head(table.game) for table in tables]
        rounds = [
            [branch(head, *[e.LatencyMeasured(0, n), e.HostChanged(n % 2)] * n) for head in order]
            for n, order in enumerate((rng.sample(heads, 30) for _ in range(4)), 1)
        ]

        winners = commit(*rounds)

        assert sorted(game for won in winners for game in won) == sorted(t.game for t in tables)
        for batches, won in zip(rounds, winners, strict=True):
            for head, steps in batches:
                if head.game in won:
                    assert history.catch_up(head).record.hash == steps[-1].record.hash
                    assert Game.objects.get(id=head.game).host == steps[-1].state.host


def test_a_value_that_postgres_refuses_commits_nothing():
    table, other = stored_table(), stored_table()
    head, [step] = branch(table.head, e.IdleWarned(0))
    poisoned = replace(step, record=replace(step.record, data=Raw(b'{"seat":"\\u0000"}')))

    with pytest.raises(BadData):
        commit([(head, [poisoned]), branch(other.head, e.IdleWarned(0))])
    assert history.head(other.game).state == other.state


def test_rows_derived_event_by_event_equal_rows_rebuilt_from_the_log():
    table = Table(3)
    table.do(c.Leave("player1"))
    table.start().turn_up(2).call(0)
    table.act(2, "call")

    async def one_by_one():
        store = Store(settings.DATABASE_URL)
        for head, step in zip([origin(table.game), *table.steps], table.steps, strict=False):
            await store.commit([(head, [step])])
        await store.close()

    asyncio.run(one_by_one())
    derived = rows_of(table.game)
    Seat.objects.filter(game=table.game).update(won=True)
    Call.objects.filter(game=table.game).delete()
    rebuild_games([table.steps[4]])

    assert [len(rows) for rows in derived] == [1, 2, 2]
    assert rows_of(table.game) == derived
