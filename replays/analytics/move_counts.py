"""The projection that counts each finished game's moves, so that the dashboard scans no log."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import datetime

from games.log.measures import reaction_ms
from games.log.models import Event
from games.log.projections import Projection
from games.log.projections.results import GameResult
from games.rules import events as e
from games.rules.cards import FAMILY_OF, GARMENT_OF, Card, odd_cards

from .models import Mixup, MoveCounts

# Where each bin of a histogram starts, in milliseconds. Raise the version after changing them.
REACTION_BINS = (0, 250, 500, 750, 1000, 1500, 2000, 3000, 5000, 10_000, 20_000)
MARGIN_BINS = (0, 25, 50, 100, 200, 300, 500, 750, 1000, 1500)


def count_moves(result: GameResult) -> None:
    machines, people = rows = [
        MoveCounts(
            game_id=result.game,
            by_people=by_people,
            reactions=[0] * len(REACTION_BINS),
            margins=[0] * len(MARGIN_BINS),
        )
        for by_people in (False, True)
    ]
    machines.machine_moves = Event.objects.filter(game_id=result.game, data__has_key="by").count()
    mixups: list[Mixup] = []
    last_taken_by: dict[Card, e.Machine | None] = {}
    for seq, at, event in result.events(e.CardTaken, e.ActionRefused, e.PileTurnedUp):
        if isinstance(event, e.CardTaken):
            last_taken_by[event.card] = event.by
            if (ms := reaction_ms(event)) is not None:
                _count((machines if event.by else people).reactions, REACTION_BINS, ms)
        elif isinstance(event, e.ActionRefused) and event.card and event.margin_ms is not None:
            machine = event.by or last_taken_by.get(event.card)  # A margin times both takes.
            _count((machines if machine else people).margins, MARGIN_BINS, event.margin_ms)
        elif isinstance(event, e.PileTurnedUp) and not event.is_set:
            mixups += _mixups(result.game, seq, at, event)
    MoveCounts.objects.bulk_create(rows)
    Mixup.objects.bulk_create(mixups)


def _count(counts: list[int], bins: Sequence[int], ms: int) -> None:
    counts[bisect_right(bins, ms, lo=1) - 1] += 1


def _mixups(game: str, seq: int, at: datetime, event: e.PileTurnedUp) -> Iterator[Mixup]:
    odd = {GARMENT_OF[card] for card in odd_cards(event.cards)}
    [meant] = {GARMENT_OF[card] for card in event.cards} - odd
    for garment in sorted(odd):
        yield Mixup(
            game_id=game,
            seq=seq,
            seat=event.seat,
            at=at,
            played_by=event.by or "person",
            garment=meant,
            odd_garment=garment,
            look_alike=FAMILY_OF[garment] == FAMILY_OF[meant],
        )


MOVE_COUNTS = Projection("move_counts", count_moves, game_tables=(MoveCounts, Mixup))
