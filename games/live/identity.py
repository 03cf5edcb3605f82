"""Who is on a socket: the account of the handshake's token or, failing one, of its cookie."""

from importlib import import_module
from time import monotonic
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.auth import get_user
from django.db import DataError, connection
from django.db import Error as DatabaseError
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from rest_framework.authtoken.models import Token

from piles_backend.limits import network_of, wait_if_counting

from ..log.store import Unavailable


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
    scheme, _, token = headers.get(b"authorization", "").partition(" ")
    if scheme.lower() == "token":
        return Credentials(token.strip(), None, monotonic())
    session = parse_cookie(headers.get(b"cookie", "")).get(settings.SESSION_COOKIE_NAME)
    # A browser sends its cookie whichever site opens the socket, but it always says which.
    if session and b"origin" in headers and not _is_ours(headers[b"origin"], host):
        raise Denied
    return Credentials(None, session, monotonic())


async def identify(credentials: Credentials) -> str | None:
    """The pseudonym, or None for a stranger. A token that is wrong is `Denied`."""
    if credentials.token is None and not credentials.session:
        return None
    player = await sync_to_async(_look_up, thread_sensitive=False)(credentials)
    if player is None and credentials.token is not None:
        raise Denied
    return player


async def identify_arrival(credentials: Credentials, address: str) -> str | None:
    """As `identify`, but a wrong token counts against its address, as it does in the API."""
    if credentials.token is None or not settings.RATE_LIMITS:
        return await identify(credentials)
    count = sync_to_async(wait_if_counting, thread_sensitive=False)
    if await count("bad_tokens", network_of(address), uses=0):
        raise Denied
    try:
        return await identify(credentials)
    except Denied:
        await count("bad_tokens", network_of(address))
        raise


def _is_ours(origin: str, host: str) -> bool:
    try:
        return origin in settings.CSRF_TRUSTED_ORIGINS or urlsplit(origin).netloc == host
    except ValueError:
        return False


def _look_up(credentials: Credentials) -> str | None:
    try:
        if credentials.token is not None:
            tokens = Token.objects.filter(key=credentials.token, user__is_active=True)
            return next(iter(tokens.values_list("user__pseudonym", flat=True)), None)
        request = HttpRequest()
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(credentials.session)
        user = get_user(request)
        return getattr(user, "pseudonym", None) if user.is_active else None
    except DataError:  # A cookie can spell a NUL, which no session's key holds.
        return None
    except DatabaseError as error:
        raise Unavailable(f"Postgres: {error}") from error
    finally:
        connection.close()
