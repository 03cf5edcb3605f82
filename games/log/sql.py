"""The statements that write and read the log. They hold no rules."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Raw

from ..rules.state import State
from .derive import Rows
from .projections import INLINE
from .records import Record, Step

RESULTS_CHANNEL = "piles_results"
"""Postgres notifies it when a new result is committed."""

Batch = tuple[Step, Sequence[Step]]
"""A game's head, and the new steps that follow it."""

EVENT_COLUMNS = "game_id, seq, kind, seat, ticket, at, version, data, hash"
TICKET_TIME = "timestamptz 'epoch' + ticket * interval '1 microsecond'"

_NEW_EVENTS = f"""
    INSERT INTO games_event ({EVENT_COLUMNS})
    SELECT game, seq, kind, seat, ticket, {TICKET_TIME}, version, data, decode(hash, 'hex')
"""
_AS_EVENTS = """(
    game uuid, seq int, kind text, seat smallint, ticket bigint, version smallint, data jsonb,
    hash text, previous text
)"""

# A game's first new event claims its place, and only the winners' other rows follow. With a plain
# ON CONFLICT on every row, a worker that lost event 11 could still add its own 12 and fork the log.
# Claims are made in game order, or two workers that each hold the other's next game would deadlock.
_APPEND = f"""
    WITH won AS (
        {_NEW_EVENTS} FROM jsonb_to_recordset(%(firsts)s::jsonb) AS new {_AS_EVENTS}
        WHERE seq = 1 OR decode(previous, 'hex') = (
            SELECT hash FROM games_event WHERE game_id = new.game AND seq = new.seq - 1
        )
        ORDER BY game
        ON CONFLICT DO NOTHING
        RETURNING game_id
    ), others AS (
        {_NEW_EVENTS} FROM jsonb_to_recordset(%(others)s::jsonb) AS new {_AS_EVENTS}
        WHERE game IN (SELECT game_id FROM won)
    )
"""
_WINNERS = "SELECT coalesce(string_agg(game_id::text, ' '), '') FROM won"


def upsert(name: str, condition: str = "true") -> str:
    """Writes the derived rows in the JSON parameter `rows`, in key order."""
    meta = INLINE[name]._meta
    key = ", ".join(f'"{field.column}"' for field in meta.pk_fields)
    columns = [field.column for field in meta.concrete_fields]
    return f"""
        INSERT INTO {meta.db_table}
        SELECT * FROM jsonb_populate_recordset(null::{meta.db_table}, %(rows)s::jsonb -> '{name}')
        WHERE {condition} ORDER BY {key}
        ON CONFLICT ({key}) DO UPDATE SET {", ".join(f'"{c}" = excluded."{c}"' for c in columns)}
    """


def add_results(condition: str = "true") -> str:
    """Queues the results in the JSON parameter `results` for the projections."""
    return f"""
        INSERT INTO games_result (game_id, seq, at)
        SELECT game, seq, {TICKET_TIME}
        FROM jsonb_to_recordset(%(results)s::jsonb) AS new (game uuid, seq int, ticket bigint)
        WHERE {condition}
        RETURNING pg_notify('{RESULTS_CHANNEL}', '')
    """


def new_result(head: Step) -> dict[str, object]:
    return {"game": head.game, "seq": head.record.seq, "ticket": head.record.ticket}


def _result_of(state: State) -> tuple[bool, int | None, bool]:
    """What the projections must hear of: the end, who wins, and whether the game is void."""
    ruling = state.overruling
    return state.result is not None, state.winner, bool(ruling and ruling.decision == "void")


def _upsert_for_winners(name: str) -> str:
    game = "id" if name == "games" else "game_id"
    return f"{name} AS ({upsert(name, f'{game} IN (SELECT game_id FROM won)')})"


COMMIT_EVENTS = _APPEND + _WINNERS
COMMIT_EVENTS_AND_ROWS = f"""
    {_APPEND}, {", ".join(map(_upsert_for_winners, INLINE))}, vacated AS (
        DELETE FROM games_seat
        USING jsonb_to_recordset(%(rows)s::jsonb -> 'vacated') AS gone (game_id uuid, number int)
        WHERE (games_seat.game_id, games_seat.number) = (gone.game_id, gone.number)
        AND gone.game_id IN (SELECT game_id FROM won)
    ), results AS ({add_results("game IN (SELECT game_id FROM won)")})
    {_WINNERS}
"""

_RECORD = "seq, kind, seat, ticket, version, data::text, encode(hash, 'hex')"

READ = f"""
    SELECT {_RECORD} FROM games_event WHERE game_id = %s AND seq > %s ORDER BY seq LIMIT %s
"""

READ_FROM_HEADS = f"""
    SELECT head.key, found.* FROM json_each_text(%s::json) AS head, LATERAL (
        SELECT {_RECORD} FROM games_event
        WHERE game_id = head.key::uuid AND seq >= head.value::int ORDER BY seq
    ) AS found
"""


class NewEvent(msgspec.Struct, gc=False, omit_defaults=True):
    game: str
    seq: int
    kind: str
    seat: int | None
    ticket: int
    version: int
    data: Raw
    hash: str
    previous: str = ""


def commit(batches: Iterable[Batch]) -> tuple[str, dict[str, str]]:
    """The one statement that commits a round, and its parameters. It returns the winning games."""
    firsts: list[NewEvent] = []
    others: list[NewEvent] = []
    rows = Rows()
    results = []
    for head, steps in batches:
        into, previous, changes_rows = firsts, head.record.hash, False
        for step in steps:
            into.append(NewEvent(head.game, *msgspec.structs.astuple(step.record), previous))  # type: ignore[call-arg]
            into, previous = others, ""
            changes_rows = changes_rows or step.event.changes_rows
        after = steps[-1].state
        if changes_rows or after.result:
            rows.add(head.game, head.state, after)
            if after.result and _result_of(after) != _result_of(head.state):
                results.append(new_result(steps[-1]))
    parameters = {"firsts": as_json(firsts), "others": as_json(others)}
    if rows.games:
        derived = {"rows": as_json(rows), "results": as_json(results)}
        return COMMIT_EVENTS_AND_ROWS, parameters | derived
    return COMMIT_EVENTS, parameters


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def as_records(rows: Iterable[Sequence[Any]]) -> list[Record]:
    return [
        Record(seq, kind, seat, ticket, version, Raw(data), hash)
        for seq, kind, seat, ticket, version, data, hash in rows
    ]
