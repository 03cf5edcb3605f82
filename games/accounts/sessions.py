"""Who a browser's session belongs to."""

import time
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy

from . import reset_names
from .changes import announce
from .models import Player, SignInLink
from .sign_in_links import LIFETIME

SUSPENDED = gettext_lazy("A moderator has suspended this account, so it can't play just now.")
HELD = gettext_lazy(
    "A player in this browser is suspended, so nobody new can start here for up to a day. "
    "If you have an account of your own, you can sign in."
)

HOLD = timedelta(days=1)
"""Long enough to cool off, yet a shared computer is not lost to everyone for one player."""

GUEST_GRACE = timedelta(days=30)
GUESTS_AT_ONCE = 500

_BY_LINK_AT = "signed_in_by_link_at"
_HOLD = "hold"


def start_guest_session(request: HttpRequest, guest: Player) -> None:
    """As `auth.login`, but the session is written once instead of twice, and the guest never."""
    request.session = SessionStore()
    request.session.update(
        {
            auth.SESSION_KEY: str(guest.pk),
            auth.BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
            auth.HASH_SESSION_KEY: guest.get_session_auth_hash(),
        }
    )


def sign_in_by_link(request: HttpRequest, player: Player) -> None:
    sign_in(request, player)
    request.session[_BY_LINK_AT] = time.time()


def came_by_link(request: HttpRequest) -> bool:
    """Whether a sign-in link was used lately, so that the old password need not be given."""
    return time.time() - request.session.get(_BY_LINK_AT, 0) < LIFETIME.total_seconds()


def sign_in(request: HttpRequest, player: Player) -> None:
    sign_out(request, returning=player)
    auth.login(request, player)


def sign_out(request: HttpRequest, returning: Player | None = None) -> None:
    """Ends this browser's session, and closes the sockets that it opened."""
    player, hold = request.user, _hold(request)
    auth.logout(request)
    if hold:
        request.session[_HOLD] = hold
    if player.is_authenticated:
        announce(player, signed_out=player != returning)


def suspended_player(request: HttpRequest) -> Player | None:
    """Django takes a suspended player for a stranger, but the session still names them."""
    pk = request.session.get(auth.SESSION_KEY)
    return Player.objects.filter(pk=pk, is_active=False).first() if pk else None


def is_suspended(request: HttpRequest) -> bool:
    """Whether this browser may make no guest and no account."""
    return suspension_notice(request) is not None


def suspension_notice(request: HttpRequest) -> str | None:
    is_held = _hold(request)
    if suspended_player(request):
        return str(SUSPENDED)
    return str(HELD) if is_held else None


def may_sign_out(request: HttpRequest) -> bool:
    """A held guest would gain nothing by it, and lose the games that a reprieve would give back."""
    player = suspended_player(request)
    return not (player and player.is_guest and _hold(request))


def _hold(request: HttpRequest) -> dict[str, Any] | None:
    """What keeps a suspended player from starting afresh in this browser, while it is in force.

    It begins when the browser first meets the suspension, and outlives signing in and out. It is
    never by address, which a whole class may share.
    """
    hold = request.session.get(_HOLD)
    if player := suspended_player(request):
        cause = {"player": player.pk, "suspended_at": str(player.suspended_at)}
        if not hold or not cause.items() <= hold.items():
            hold = request.session[_HOLD] = {**cause, "until": time.time() + HOLD.total_seconds()}
    if not hold or hold["until"] <= time.time():
        return None
    return hold if Player.objects.filter(pk=hold["player"], is_active=False).exists() else None


def forget_expired() -> None:
    SessionStore.clear_expired()
    SignInLink.objects.filter(expires_at__lt=timezone.now()).delete()
    reset_names.forget_expired()
    _delete_unseated_guests()


def _delete_unseated_guests() -> None:
    """Deletes guests who never took a seat and whose session cookie has expired."""
    made_by = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE) - GUEST_GRACE
    unseated = Player.objects.filter(
        is_guest=True, date_joined__lt=made_by, seats__number__isnull=True, groups=None
    )
    while batch := list(unseated.values_list("pk", flat=True)[:GUESTS_AT_ONCE]):
        unseated.filter(pk__in=batch).delete()
