"""One-time sign-in links."""

import hashlib
import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from .models import Player, SignInLink

MINUTES = 15
LIFETIME = timedelta(minutes=MINUTES)


def issue(player: Player) -> str:
    """The path of a new link."""
    secret = secrets.token_hex(24)
    player.sign_in_links.create(digest=_digest(secret), expires_at=timezone.now() + LIFETIME)
    return reverse("sign_in_link", args=[secret])


def owner(secret: str) -> Player | None:
    """Whom a link would sign in, if it still works."""
    link = _unexpired(secret).select_related("player").first()
    return link.player if link else None


def redeem(secret: str) -> bool:
    """Uses a link up. Of two requests at once, only the one that deletes the row gets in."""
    return bool(_unexpired(secret).delete()[0])


def _unexpired(secret: str) -> QuerySet[SignInLink]:
    return SignInLink.objects.filter(digest=_digest(secret), expires_at__gt=timezone.now())


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
