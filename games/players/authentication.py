from rest_framework import authentication
from rest_framework.authtoken.models import Token
from rest_framework.exceptions import AuthenticationFailed, Throttled
from rest_framework.request import Request

from piles_backend.limits import address_of, wait_if_counting

from .models import Player
from .sessions import SUSPENDED


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        """Counts bad tokens, which never reach a throttle. Past the limit, none is looked up."""
        if authentication.get_authorization_header(request).lower().split()[:1] != [b"token"]:
            return None
        address = address_of(request)
        _count_bad_tokens(address, 0)
        try:
            return super().authenticate(request)
        except AuthenticationFailed:
            _count_bad_tokens(address, 1)
            raise

    def authenticate_credentials(self, key: str) -> tuple[Player, Token]:
        """Says so when the reason for refusing a token is a suspension."""
        try:
            return super().authenticate_credentials(key)
        except AuthenticationFailed:
            if Token.objects.filter(key=key, user__is_active=False).exists():
                raise AuthenticationFailed({"code": "suspended", "detail": SUSPENDED}) from None
            raise


def _count_bad_tokens(address: str, number: int) -> None:
    if seconds := wait_if_counting("bad_tokens", address, uses=number):
        raise Throttled(seconds, "Too many bad tokens have come from this address.")
