"""Turning presses into seats, on any number of workers.

The log is the only record of who waits where, so a restart loses nothing. One worker at a time
reads the gathering tables and commits its new seats, and it does so for all of its waiting presses
at once: the more arrive, the less each costs and the closer their ratings can be.
"""

import threading
from collections import defaultdict
from collections.abc import Collection, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from datetime import timedelta
from queue import SimpleQueue
from uuid import uuid4

from django.db import connection, transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from ..bots.ratings import level_for
from ..live.requests import Unavailable, submit_together
from ..log.models import Event, Game, Seat
from ..ratings.current import ratings_of
from ..rules import commands as c
from ..rules.events import PlayerJoined, PlayerLeft, PlayerReturned
from ..rules.options import Options, Origin
from ..rules.rulesets import CURRENT
from .matching import SEATS, Entrant, Gathering, match

ORIGIN = Origin("quick_play", seats=SEATS)
OPTIONS = Options(public=True)
BUSY_TABLES = 5
"""With this many made during one table's wait, a new table is likely to fill with close ratings."""
TRIES = 4

LOCK = 0x71_75_69_63_6B
TAKE_LOCK = f"""
    SET LOCAL lock_timeout = '10s';
    SET LOCAL idle_in_transaction_session_timeout = '9s';
    SELECT pg_advisory_xact_lock({LOCK})
"""
"""Postgres takes the lock away from a worker that freezes while it has it."""

_presses: SimpleQueue[tuple[str, bool, Future[str]]] = SimpleQueue()
_turn = threading.Lock()


def press(player: str, *, script: bool) -> str:
    """The id of the table where the player now sits. Raises `Unavailable`."""
    answer: Future[str] = Future()
    _presses.put((player, script, answer))
    connection.close()  # Back to the pool, for another request to use while this one waits.
    with _turn:
        if not answer.done():
            _answer_presses()
    return answer.result()


def _answer_presses() -> None:
    presses = [_presses.get() for _ in range(_presses.qsize())]
    try:
        with _one_worker_at_a_time():
            tables = _seat({player: script for player, script, _ in presses})
    except Exception as error:
        for _, _, answer in presses:
            answer.set_exception(error)
    else:
        for player, _, answer in presses:
            answer.set_result(tables[player])


@contextmanager
def _one_worker_at_a_time() -> Iterator[None]:
    """Otherwise two workers could each open a table for one person, or seat one person twice."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(TAKE_LOCK)
        yield


def _seat(scripts: dict[str, bool]) -> dict[str, str]:
    """Each player's table. A table can stop gathering at any moment, and then it refuses."""
    tables = _tables_of(scripts)
    ratings = ratings_of(scripts)
    refusing: set[str] = set()
    for _ in range(TRIES):
        entrants = [Entrant(p, ratings[p], scripts[p]) for p in scripts if p not in tables]
        if not entrants:
            break
        matches = match(_gathering(refusing), entrants, busy=_is_busy())
        asked = [request for each in matches for request in _requests(each)]
        accepted = submit_together([(game, request) for game, request, _ in asked])
        for (game, _, seated), is_accepted in zip(asked, accepted, strict=True):
            if is_accepted:
                tables |= {entrant.player: game for entrant in seated}
            else:
                refusing.add(game)
    if len(tables) < len(scripts):
        raise Unavailable("no table would take a player")
    return tables


def _requests(table: Gathering) -> list[tuple[str, c.Request, list[Entrant]]]:
    """Each with its game, and with those whom it seats."""
    if table.game:
        return [
            (table.game, c.Join(each.player, each.script, level_for(each.rating)), [each])
            for each in table.joining
        ]
    sitters = tuple(
        c.Sitter(each.player, script=each.script, level=level_for(each.rating))
        for each in table.joining
    )
    return [(str(uuid4()), c.SeatTable(OPTIONS, ORIGIN, sitters), table.joining)]


def _unfinished() -> QuerySet[Game]:
    """A game that was set aside as damaged never ends, and must not keep its players for ever."""
    lately = timezone.now() - timedelta(milliseconds=2 * CURRENT.time_limit)
    return Game.objects.filter(ended_at=None, origin=ORIGIN.kind, created_at__gt=lately)


def _tables_of(players: Collection[str]) -> dict[str, str]:
    """Where those sit who have not left their table."""
    comings_and_goings = Event.objects.filter(
        game_id=OuterRef("game_id"),
        seat=OuterRef("number"),
        kind__in=(PlayerLeft.kind, PlayerReturned.kind, PlayerJoined.kind),
    )
    seats = Seat.objects.filter(player_id__in=players, game__in=_unfinished())
    seats = seats.annotate(last=Subquery(comings_and_goings.order_by("-seq").values("kind")[:1]))
    kept = seats.exclude(last=PlayerLeft.kind).order_by("game__created_at")
    return {str(player): str(game) for player, game in kept.values_list("player_id", "game_id")}


def _gathering(except_for: Collection[str]) -> dict[str, list[Entrant]]:
    """Who waits at each table that has a free seat, oldest table first."""
    games = _unfinished().filter(phase="lobby", players__lt=SEATS).exclude(id__in=except_for)
    seats = Seat.objects.filter(game__in=games, bot=None).order_by("game__created_at")
    found = [(str(seat.game_id), str(seat.player_id), seat.script) for seat in seats]
    ratings = ratings_of(player for _, player, _ in found)
    tables = defaultdict(list)
    for game, player, script in found:
        tables[game].append(Entrant(player, ratings[player], script))
    return tables


def _is_busy() -> bool:
    lately = timezone.now() - timedelta(milliseconds=CURRENT.gathering)
    return _unfinished().filter(created_at__gt=lately)[:BUSY_TABLES].count() == BUSY_TABLES
