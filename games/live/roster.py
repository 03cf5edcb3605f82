"""Which workers are alive, when none was, and which games none of them attends."""

from typing import NamedTuple

import msgspec

from ..log.store import Connection
from .metrics import Tally

OUTAGE_MS = 2000
"""A gap this long between any workers' pulses is an outage."""

DEAD_MS = 4000
"""A worker that has missed its pulse for this long, outages aside, has lost its sockets."""

# All parts of a statement see the tables as they were when it began.
PULSE = f"""
    WITH new_outage AS (
        INSERT INTO games_outage (began, ended)
        SELECT max(seen_at), %(now)s FROM games_worker HAVING max(seen_at) < %(now)s - {OUTAGE_MS}
        ON CONFLICT (began) DO UPDATE SET ended = games_outage.ended
        RETURNING began, ended
    ), outages AS (
        SELECT * FROM new_outage
        UNION (SELECT began, ended FROM games_outage ORDER BY began DESC LIMIT 20)
    ), seen AS (
        INSERT INTO games_worker (id, seen_at, tally) VALUES (%(worker)s, %(now)s, %(tally)s::jsonb)
        ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at, tally = excluded.tally
    ), forgotten AS (
        DELETE FROM games_worker WHERE id IN (
            SELECT id FROM games_worker WHERE id <> %(worker)s AND seen_at < %(now)s - 3600000
            FOR UPDATE SKIP LOCKED
        )
    )
    SELECT
        (SELECT coalesce(json_agg(ARRAY[began, ended] ORDER BY ended DESC), '[]') FROM outages),
        (
            SELECT coalesce(json_object_agg(id, CASE
                WHEN seen_at > %(now)s - {OUTAGE_MS} THEN tally -> 'crowds' ELSE '{{}}'
            END), '{{}}')
            FROM games_worker
            WHERE id <> %(worker)s AND %(now)s - seen_at - {DEAD_MS} < (
                SELECT coalesce(sum(ended - greatest(began, seen_at)), 0)
                FROM outages WHERE ended > seen_at
            )
        )
"""

UNATTENDED = """
    SELECT id::text FROM games_game WHERE ended_at IS NULL AND NOT workers && %s::text[]
"""


class Pulse(NamedTuple):
    outages: list[tuple[int, int]]
    """When each began and ended, newest first."""
    others: dict[str, dict[str, int]]
    """The other live workers, each with its `Tally.crowds` unless its pulse is late: the players of
    a worker that has just died must not be counted twice as they come back."""


class Roster:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def pulse(self, worker: str, now: int, tally: Tally) -> Pulse:
        parameters = {"worker": worker, "now": now, "tally": msgspec.json.encode(tally).decode()}
        [(outages, others)] = await self._connection.rows(PULSE, parameters)
        return Pulse([(began, ended) for began, ended in outages], others)

    async def unattended(self, workers: list[str]) -> list[str]:
        """The unfinished games in which none of these workers holds a player's socket."""
        return [game for (game,) in await self._connection.rows(UNATTENDED, [workers])]
