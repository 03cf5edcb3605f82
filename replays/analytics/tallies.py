"""Sums up each finished game once, so that the dashboard never reads the log."""

import logging
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.db import connection, transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.log.models import Game
from games.log.records import DECODERS, Step, time_of
from games.rules import events as e
from games.rules.cards import FAMILY_OF, GARMENT_OF, odd_cards

from .models import Mixup, Tally

logger = logging.getLogger(__name__)

# Where each bar of a histogram starts, in milliseconds. Run `piles rebuild` after changing them.
REACTION_BARS = (0, 250, 500, 750, 1000, 1500, 2000, 3000, 5000, 10_000, 20_000)
MARGIN_BARS = (0, 25, 50, 100, 200, 300, 500, 750, 1000, 1500)

COUNTED = (e.CardTaken, e.ActionRefused, e.PileTurnedUp)
GAMES_A_RUN = 100
LATEST_COMMIT = timedelta(days=1)

Moment = tuple[int, int, e.Event]
"""An event's `seq`, its ticket and itself."""


def tally(game: str, moments: Iterable[Moment]) -> tuple[list[Tally], list[Mixup]]:
    machines, people = tallies = [
        Tally(
            game_id=game,
            by_people=by_people,
            reactions=[0] * len(REACTION_BARS),
            margins=[0] * len(MARGIN_BARS),
        )
        for by_people in (False, True)
    ]
    mixups: list[Mixup] = []
    for seq, ticket, event in moments:
        if type(event) is e.CardTaken and event.reaction_ms is not None:
            bars = (machines if event.by else people).reactions
            bars[bisect_right(REACTION_BARS, event.reaction_ms, lo=1) - 1] += 1
        elif type(event) is e.ActionRefused and event.card and event.margin_ms is not None:
            bars = (machines if event.by else people).margins
            bars[bisect_right(MARGIN_BARS, event.margin_ms, lo=1) - 1] += 1
        elif type(event) is e.PileTurnedUp and not event.is_set:
            mixups += _mixups(game, seq, ticket, event)
    return tallies, mixups


def _mixups(game: str, seq: int, ticket: int, event: e.PileTurnedUp) -> Iterator[Mixup]:
    odd = {GARMENT_OF[card] for card in odd_cards(event.cards)}
    [meant] = {GARMENT_OF[card] for card in event.cards} - odd
    for garment in sorted(odd):
        yield Mixup(
            game_id=game,
            seq=seq,
            seat=event.seat,
            at=time_of(ticket),
            played_by=event.by or "person",
            garment=meant,
            odd_garment=garment,
            look_alike=FAMILY_OF[garment] == FAMILY_OF[meant],
        )


def _store(results: Sequence[tuple[list[Tally], list[Mixup]]]) -> None:
    """Two workers may tally one game at once. They get the same rows, so either may win."""
    with transaction.atomic():
        Tally.objects.bulk_create([r for rows, _ in results for r in rows], ignore_conflicts=True)
        Mixup.objects.bulk_create([r for _, rows in results for r in rows], ignore_conflicts=True)


def tally_stored_games(games: Sequence[Sequence[Step]], **_: Any) -> None:
    """Receives `games_stored`."""
    ids = [steps[-1].game for steps in games]
    Tally.objects.filter(game_id__in=ids).delete()
    Mixup.objects.filter(game_id__in=ids).delete()
    _store([tally(steps[-1].game, _moments(steps)) for steps in games if steps[-1].state.result])


def _moments(steps: Sequence[Step]) -> list[Moment]:
    return [(s.record.seq, s.record.ticket, s.event) for s in steps if type(s.event) in COUNTED]


def tally_ended_games(ended_after: datetime | None = None) -> int:
    """Tallies some of the finished games that have no tally, and says how many.

    A game takes about a millisecond of Python between two queries, so live play is not held up.
    """
    waiting = Game.objects.filter(
        ~Exists(Tally.objects.filter(game=OuterRef("id"))), ended_at__gt=ended_after or time_of(0)
    )
    games = [str(game) for game in waiting.values_list("id", flat=True)[:GAMES_A_RUN]]
    for game in games:
        try:
            result = tally(game, _stored_moments(game))
        except (msgspec.MsgspecError, LookupError, ValueError):
            logger.exception("Game %s is damaged, and is left out of the dashboard's charts", game)
            result = tally(game, [])
        _store([result])
    return len(games)


def _stored_moments(game: str) -> list[Moment]:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT seq, ticket, kind, data FROM games_event WHERE game_id = %s AND kind = ANY(%s)",
            [game, [event.kind for event in COUNTED]],
        )
        return [(seq, ticket, DECODERS[kind](data)) for seq, ticket, kind, data in cursor]


class Sweep:
    """The background job. Once it has caught up with all games, it looks only at recent ones."""

    ended_after: datetime | None = None

    def __call__(self) -> None:
        if tally_ended_games(self.ended_after) < GAMES_A_RUN:
            self.ended_after = timezone.now() - LATEST_COMMIT


sweep = Sweep()
