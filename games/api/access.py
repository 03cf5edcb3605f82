"""Who may see what of a game."""

from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.translation import gettext as _

from ..accounts.models import pseudonym_of
from ..log import codes
from ..log.embargo import is_withheld
from ..log.models import Game, Seat
from ..protocol.sentences import sentence_for


def any_game(id: str | UUID) -> Game:
    game = Game.objects.filter(id=id).first()
    if game is None:
        raise Http404(sentence_for("no_such_game"))
    return game


def finished_game(id: str | UUID, user: Any) -> Game:
    game = any_game(id)
    require_open_cards(game, user)
    return game


def require_open_cards(game: Game, user: Any) -> None:
    """The one check before a game's log is read. No role gets past it."""
    if game.ended_at is None:
        raise PermissionDenied(sentence_for("not_finished"))
    if is_withheld(game.daily, pseudonym_of(user)):
        raise PermissionDenied(sentence_for("not_played_yet"))


def game_with_code(typed: str) -> Game:
    games = Game.objects.filter(code=codes.tidy(typed), ended_at=None)
    game = games.order_by("created_at").last()
    if game is None:
        raise Http404(_("No table has that code."))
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
