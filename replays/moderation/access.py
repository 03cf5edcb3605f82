"""Who may read a case, and who may work on one."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from games.accounts.models import Player
from games.api.access import plays_or_moderates, require_open_cards, seat_number
from games.log.models import Dispute, Game
from games.protocol.sentences import sentence_for
from games.rules.refusals import Refused

from ..viewer.recording import recording_of
from .cases import GameCases

MODERATORS_ONLY = gettext_lazy("This is for moderators only.")

View = Callable[..., HttpResponse]


def player_of(request: HttpRequest | Request) -> Player:
    """For views that require a signed-in user."""
    return cast(Player, request.user)


def find_dispute(id: UUID) -> Dispute:
    dispute = Dispute.objects.select_related("game").filter(id=id).first()
    if dispute is None:
        raise Http404(sentence_for("no_such_dispute"))
    return dispute


def own_seat(game: Game, player: Player) -> int:
    seat = seat_number(player, game)
    if seat is None:
        raise Refused("not_seated")
    return seat


def read_cases(game: Game, reader: Player) -> GameCases:
    """For the table's players and for moderators, once the game is over."""
    require_open_cards(game, reader)
    if not plays_or_moderates(reader, game):
        raise PermissionDenied(_("Disputes are for the table's players and the moderators."))
    return GameCases(game.id, recording_of(game.id).head.state, reader)


def require_impartial(game: Game, moderator: Player) -> None:
    if seat_number(moderator, game) is not None:
        raise PermissionDenied(sentence_for("own_game"))


class IsModerator(BasePermission):
    message = MODERATORS_ONLY

    def has_permission(self, request: Request, view: Any) -> bool:
        return request.user.is_authenticated and player_of(request).is_moderator


def moderators_only(page: View) -> View:
    @wraps(page)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        if not player_of(request).is_moderator:
            raise PermissionDenied(MODERATORS_ONLY)
        return page(request, **route)

    return login_required(guarded)
