"""A seat's review beside the winner's measures and the player's own earlier games."""

from datetime import datetime
from functools import lru_cache
from typing import Any
from uuid import UUID

from msgspec import Struct, convert

from games.api.access import seat_number
from games.log import history
from games.log.models import Game
from replays.viewer.recording import lane_for

from .advice import Advice
from .figures import Counts, Measures, measures
from .models import ReviewedGame, ReviewedSeat
from .moments import KeyMoment
from .projection import VERSION
from .review import Review, SeatReview, review

USUAL_GAMES = 20


class Comparison(Struct, frozen=True):
    seat: int
    measures: Measures
    counts: Counts
    winner: int | None
    """After any ruling."""
    winner_measures: Measures | None
    usual: Measures | None
    """Over the player's last 20 fresh deals before this game. Only they are told it."""
    moments: list[KeyMoment]
    advice: Advice | None


def review_of(game: Game) -> Review:
    """As stored or, until the projection has reached the game, straight from its log."""
    stored = ReviewedGame.objects.filter(game_id=game.id, version=VERSION)
    found = stored.values_list("review", flat=True).first()
    if found is not None:
        return convert(found, Review)
    with lane_for(game.result_seq or 0).turns.take():
        return _from_log(game.id)


@lru_cache(maxsize=64)  # A table's players all ask at the moment that it ends.
def _from_log(game: UUID) -> Review:
    return review(history.steps(game)).review


def compare(game: Game, found: Review, own: SeatReview, user: Any) -> Comparison:
    winner = found.seat(game.winner)
    is_theirs = seat_number(user, game) == own.seat
    earlier = recent_games(user.pseudonym, game.ended_at) if is_theirs else []
    return Comparison(
        own.seat,
        measures(own.counts),
        own.counts,
        game.winner,
        measures(winner.counts) if winner else None,
        measures(*map(counts_of, earlier)) if earlier else None,
        own.moments,
        own.advice,
    )


def recent_games(player: str, before: datetime | None = None) -> list[ReviewedSeat]:
    """Oldest first."""
    seats = ReviewedSeat.objects.filter(player=player, typical=True)
    if before:
        seats = seats.filter(ended_at__lt=before)
    return list(seats.order_by("-ended_at")[:USUAL_GAMES])[::-1]


def counts_of(seat: ReviewedSeat) -> Counts:
    return convert(seat.figures, Counts)
