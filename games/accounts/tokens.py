"""Token authentication, for the API and for sockets alike."""

from rest_framework.authtoken.models import Token

from piles_backend.server.limits import hit_fail_open

from .models import Player


class TokenRefused(Exception):
    pass


class AccountSuspended(TokenRefused):
    pass


class TooManyBadTokens(TokenRefused):
    def __init__(self, wait_seconds: int) -> None:
        self.wait_seconds = wait_seconds


def token_in(authorization: str) -> str | None:
    """The key in an Authorization header, or None if the header is of another scheme."""
    scheme, *key = authorization.split() or [""]
    return " ".join(key) if scheme.lower() == "token" else None


def authenticate_token(key: str, address: str | None) -> Player:
    """A bad token counts against `address`, if there is one. Past the limit, none is looked up."""
    _count_bad_tokens(address, 0)
    tokens = Token.objects.select_related("user")
    token = tokens.filter(key=key).first() if key.isprintable() else None
    if token and token.user.is_active:
        return token.user
    _count_bad_tokens(address, 1)
    raise AccountSuspended if token else TokenRefused


def _count_bad_tokens(address: str | None, number: int) -> None:
    if address is not None and (seconds := hit_fail_open("bad_tokens", address, uses=number)):
        raise TooManyBadTokens(seconds)
