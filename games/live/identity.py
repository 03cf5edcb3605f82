"""Who is on a socket: the account of the handshake's token or, failing one, of its cookie."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from importlib import import_module
from time import monotonic
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from uuid import UUID

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.auth import get_user
from django.db import DataError, connection
from django.db import Error as DatabaseError
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host

from piles_backend.server.limits import network_of

from ..accounts.models import Player, pseudonym_of
from ..accounts.naming import is_invited
from ..accounts.tokens import TokenRefused, authenticate_token, token_in
from ..log.embargo import is_withheld
from ..log.store import Unavailable
from ..rules.state import State


class Denied(Exception):
    pass


class Credentials(NamedTuple):
    token: str | None
    session: str | None
    read_at: float


def credentials_of(scope: dict[str, Any]) -> Credentials:
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    host = headers.get(b"host", "")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        raise Denied
    if (token := token_in(headers.get(b"authorization", ""))) is not None:
        return Credentials(token, None, monotonic())
    session = parse_cookie(headers.get(b"cookie", "")).get(settings.SESSION_COOKIE_NAME)
    # A browser sends its cookie whichever site opens the socket, but it always says which.
    if session and b"origin" in headers and not _is_ours(headers[b"origin"], host):
        raise Denied
    return Credentials(None, session, monotonic())


async def identify(credentials: Credentials) -> str | None:
    """The pseudonym, or None for a stranger. A token that is wrong is `Denied`."""
    return await identify_arrival(credentials, None)


async def identify_arrival(credentials: Credentials, address: str | None) -> str | None:
    """As `identify`, but a wrong token counts against its address, as it does in the API."""
    if credentials.token is None and not credentials.session:
        return None
    return await sync_to_async(_look_up, thread_sensitive=False)(credentials, address)


async def is_suspended(player: str) -> bool:
    suspended = Player.objects.filter(pseudonym=player, is_active=False)
    return await sync_to_async(_querying()(suspended.exists), thread_sensitive=False)()


async def is_invited_to(game: str, player: str) -> bool:
    return await sync_to_async(_querying()(is_invited), thread_sensitive=False)(UUID(game), player)


async def is_kept_out(state: State, player: str | None) -> bool:
    """Whether watching would show them a daily deal that they have yet to play."""
    if not (state.origin and state.origin.daily) or state.seat_of(player):
        return False
    asking = sync_to_async(_querying()(is_withheld), thread_sensitive=False)
    return await asking(date.fromisoformat(state.origin.daily), player)


def _is_ours(origin: str, host: str) -> bool:
    try:
        return origin in settings.CSRF_TRUSTED_ORIGINS or urlsplit(origin).netloc == host
    except ValueError:
        return False


@contextmanager
def _querying() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise Unavailable(f"Postgres: {error}") from error
    finally:
        connection.close()


@_querying()
def _look_up(credentials: Credentials, address: str | None) -> str | None:
    try:
        if credentials.token is not None:
            return authenticate_token(credentials.token, address and network_of(address)).pseudonym
        request = HttpRequest()
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(credentials.session)
        user = get_user(request)
        return pseudonym_of(user) if user.is_active else None
    except TokenRefused:
        raise Denied from None
    except DataError:  # A cookie can spell a NUL, which no session's key holds.
        return None
