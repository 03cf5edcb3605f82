"""Decisions from outside the log that change ratings: suspensions, and releases of held games.

Each is stored with its place among the results, so that a rebuild applies it at the same point.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from ..accounts.models import Player
from ..log.models import Seat
from ..log.projections import runner
from . import ledger
from .models import Amendment, Rating
from .projection import RATINGS_PROJECTION, is_rated, listed

Kind = Amendment.Kind


def release(game: str | UUID, seat: int) -> None:
    """Rates a held seat's game in full. It does nothing for a seat that is not held."""
    # Not from `RatedSeat`, which is empty for a while during a rebuild.
    seats = Seat.objects.filter(game_id=game, number=seat)
    if is_rated(game) and (player := seats.values_list("player_id", flat=True).first()):
        with _amending() as after:
            Amendment.objects.create(
                after=after, kind=Kind.RELEASE, player=str(player), game_id=game
            )


def follow_account(player: str, **_: Any) -> None:
    """Hears of every change to an account. Most change nothing here, and take no lock."""
    is_listed = bool(listed([player]))
    outdated = Rating.objects.filter(player_id=player, listed=not is_listed)
    if _suspension_news(player) or outdated.exists():
        with _amending() as after:
            outdated.update(listed=is_listed)
            if kind := _suspension_news(player):
                Amendment.objects.create(after=after, kind=kind, player=player)


def _suspension_news(player: str) -> Kind | None:
    """None for an erased player: erasing a cheat does not take the victims' points again."""
    active = Player.objects.filter(pseudonym=player).values_list("is_active", flat=True).first()
    last = Amendment.objects.filter(player=player, game_id=None).order_by("id").last()
    known_as_active = last is None or last.kind == Kind.REINSTATE
    if active in (None, known_as_active):
        return None
    return Kind.REINSTATE if active else Kind.SUSPEND


@contextmanager
def _amending() -> Iterator[int]:
    """Stops the projection, and gives the position that a new amendment comes after.

    If the projection has come that far, the amendment takes effect at once. Otherwise it will
    when the projection gets there.
    """
    with runner.locked(RATINGS_PROJECTION.name) as checkpoint:
        assert checkpoint
        yield runner.last_position()
        if checkpoint.version == RATINGS_PROJECTION.version:
            ledger.apply_amendments(checkpoint.position)
