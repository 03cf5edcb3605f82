from rest_framework import authentication
from rest_framework.authtoken.models import Token
from rest_framework.exceptions import AuthenticationFailed

from .models import Player
from .sessions import SUSPENDED


class TokenAuthentication(authentication.TokenAuthentication):
    """Says so when the reason for refusing a token is a suspension."""

    def authenticate_credentials(self, key: str) -> tuple[Player, Token]:
        try:
            return super().authenticate_credentials(key)
        except AuthenticationFailed:
            if Token.objects.filter(key=key, user__is_active=False).exists():
                raise AuthenticationFailed({"code": "suspended", "detail": SUSPENDED}) from None
            raise
