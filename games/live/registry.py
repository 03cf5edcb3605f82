"""The workers' heartbeats: who is alive, when nobody was, and which games nobody attends."""

from typing import NamedTuple

import msgspec

from ..log.store import Connection
from .clock import MAX_LEAD_MS
from .metrics import Metrics
from .outages import OUTAGE_MS, Interval

DEAD_MS = 4000
"""A worker without a heartbeat for this long, outages aside, has lost its sockets."""

# All parts of a statement see the tables as they were when it began.
HEARTBEAT = f"""
    WITH clock AS (
        SELECT greatest(%(now)s::bigint, max(seen_at)) AS now, max(seen_at) AS last_seen
        FROM games_worker WHERE seen_at < %(now)s::bigint + {MAX_LEAD_MS}
    ), gap AS (
        SELECT now, least(
            %(stalled_since)s::bigint, CASE WHEN last_seen < now - {OUTAGE_MS} THEN last_seen END
        ) AS since FROM clock
    ), recent AS (
        SELECT began, ended FROM games_outage WHERE began <= (SELECT now FROM clock)
        ORDER BY began DESC LIMIT 20
    ), new_outage AS (
        -- An outage that overlaps an earlier one makes that one longer.
        INSERT INTO games_outage (began, ended)
        SELECT coalesce((SELECT max(began) FROM recent WHERE ended > since), since), now
        FROM gap WHERE since IS NOT NULL
        ON CONFLICT (began) DO UPDATE SET ended = greatest(games_outage.ended, excluded.ended)
        RETURNING began, ended
    ), outages AS (
        SELECT began, max(ended) AS ended FROM (TABLE new_outage UNION TABLE recent) AS known
        GROUP BY began
    ), seen AS (
        INSERT INTO games_worker (id, seen_at, tally)
        SELECT %(worker)s, now, %(metrics)s::jsonb FROM clock
        ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at, tally = excluded.tally
    ), forgotten AS (
        DELETE FROM games_worker WHERE id IN (
            SELECT id FROM games_worker, clock
            WHERE id <> %(worker)s AND (seen_at < now - 3600000 OR seen_at > now + {MAX_LEAD_MS})
            FOR UPDATE OF games_worker SKIP LOCKED
        )
    ), others AS (
        SELECT id, seen_at, tally, now - seen_at AS age, now - seen_at - (
            SELECT coalesce(sum(ended - greatest(began, seen_at)), 0)
            FROM outages WHERE ended > seen_at
        ) AS silence
        FROM games_worker, clock WHERE id <> %(worker)s AND seen_at <= now
    )
    SELECT
        (SELECT now FROM clock),
        (SELECT coalesce(json_agg(ARRAY[began, ended]), '[]') FROM outages),
        (
            SELECT coalesce(json_object_agg(
                id, CASE WHEN age > {OUTAGE_MS} THEN '{{}}' ELSE tally -> 'crowds' END
            ), '{{}}') FROM others WHERE silence < {DEAD_MS}
        ),
        (
            SELECT coalesce(json_object_agg(id, seen_at), '{{}}')
            FROM others WHERE silence > {OUTAGE_MS}
        )
"""

UNATTENDED = """
    SELECT id::text FROM games_game WHERE ended_at IS NULL AND NOT workers && %s::text[]
"""


class Heartbeat(NamedTuple):
    """What a worker learns by recording one."""

    at: int
    """The worker's own time, or another's if that is later."""
    outages: list[Interval]
    """The recent times when no worker could commit."""
    others: dict[str, dict[str, int]]
    """The other live workers, each with its `Metrics.crowds` unless it is late: the players of a
    worker that has just died must not be counted twice as they come back."""
    silent_since: dict[str, int]
    """The last heartbeat of each other worker that has missed one, outages aside."""


class WorkerRegistry:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def heartbeat(
        self, worker: str, now: int, metrics: Metrics, stalled_since: int | None
    ) -> Heartbeat:
        parameters = {
            "worker": worker,
            "now": now,
            "metrics": msgspec.json.encode(metrics).decode(),
            "stalled_since": stalled_since,
        }
        [(at, outages, others, silent_since)] = await self._connection.rows(HEARTBEAT, parameters)
        return Heartbeat(at, [(began, ended) for began, ended in outages], others, silent_since)

    async def unattended(self, workers: list[str]) -> list[str]:
        """The unfinished games in which none of these workers holds a player's socket."""
        return [game for (game,) in await self._connection.rows(UNATTENDED, [workers])]
