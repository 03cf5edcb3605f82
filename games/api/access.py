"""Who may see what of a game."""

from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404

from ..log import codes
from ..log.models import Game, Seat
from ..protocol.sentences import SENTENCES


def any_game(id: str | UUID) -> Game:
    game = Game.objects.filter(id=id).first()
    if game is None:
        raise Http404(SENTENCES["no_such_game"])
    return game


def finished_game(id: str | UUID) -> Game:
    """A running game's log holds its hidden cards, so nobody may read it, whatever their role."""
    game = any_game(id)
    if game.ended_at is None:
        raise PermissionDenied(SENTENCES["not_finished"])
    return game


def game_with_code(typed: str) -> Game:
    games = Game.objects.filter(code=codes.tidy(typed), ended_at=None)
    game = games.order_by("created_at").last()
    if game is None:
        raise Http404("No table has that code.")
    return game


def seat_number(user: Any, game: Game) -> int | None:
    if not user.is_authenticated:
        return None
    seats = Seat.objects.filter(game=game, player_id=user.pseudonym)
    return next(iter(seats.values_list("number", flat=True)), None)


def plays_or_moderates(user: Any, game: Game) -> bool:
    return user.is_authenticated and (seat_number(user, game) is not None or user.is_moderator)


def may_judge(user: Any, game: Game) -> bool:
    """In a game that they sat in, a moderator is only a player."""
    return user.is_authenticated and user.is_moderator and seat_number(user, game) is None
