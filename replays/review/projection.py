"""Stores each finished game's review, for its page, the profile and the analysts."""

from collections.abc import Sequence

from django.db import connection
from msgspec import Struct
from msgspec.structs import asdict

from games.log.measures import is_fresh_deal
from games.log.projections import Projection
from games.log.projections.results import GameResult
from games.log.records import time_of
from games.log.sql import as_json

from .figures import measures
from .models import ReviewedGame, ReviewedSeat
from .observer import PileMove, Take
from .review import review

VERSION = 1
"""Raise it after changing what a review says, and every game is reviewed again."""

_INSERT = "INSERT INTO review_game SELECT * FROM jsonb_populate_record(null::review_game, %s)"
"""The ORM prepares each element of an array by itself, which takes as long as the review."""


def store_review(result: GameResult) -> None:
    end, found, moves, takes = review(result.steps())
    row = {"game_id": result.game, "version": VERSION, "review": found}
    row |= _arrays("move", PileMove, moves) | _arrays("take", Take, takes)
    with connection.cursor() as cursor:
        cursor.execute(_INSERT, [as_json(row)])
    ReviewedSeat.objects.bulk_create(
        ReviewedSeat(
            game_id=result.game,
            seat=each.seat,
            player=end.state.seat(each.seat).player,
            ended_at=time_of(end.record.ticket),
            typical=each.advice is not None and is_fresh_deal(end.state),
            figures=asdict(measures(each.counts)) | asdict(each.counts),
            advice=each.advice,
        )
        for each in found.seats
    )


def _arrays(prefix: str, kind: type[Struct], rows: Sequence[Struct]) -> dict[str, list[object]]:
    return {
        f"{prefix}_{field}": [getattr(row, field) for row in rows]
        for field in kind.__struct_fields__
    }


REVIEWS = Projection(
    "reviews", store_review, game_tables=(ReviewedGame, ReviewedSeat), version=VERSION
)
