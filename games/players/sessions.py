"""Who a browser's session belongs to."""

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from .models import Player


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
