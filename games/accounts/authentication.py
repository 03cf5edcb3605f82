from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed, Throttled
from rest_framework.request import Request

from piles_backend.server.limits import address_of

from . import tokens
from .models import Player
from .sessions import SUSPENDED


class TokenAuthentication(authentication.TokenAuthentication):
    """Gives the refusals of `tokens` as the API's errors."""

    def authenticate(self, request: Request) -> tuple[Player, str] | None:
        key = tokens.token_in(request.headers.get("Authorization", ""))
        if key is None:
            return None
        try:
            return tokens.authenticate_token(key, address_of(request)), key
        except tokens.TooManyBadTokens as refusal:
            detail = "Too many bad tokens have come from this address."
            raise Throttled(refusal.wait_seconds, detail) from None
        except tokens.AccountSuspended:
            raise AuthenticationFailed({"code": "suspended", "detail": SUSPENDED}) from None
        except tokens.TokenRefused:
            raise AuthenticationFailed("Invalid token.") from None
