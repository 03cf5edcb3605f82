"""One-time sign-in links."""

import hashlib
import secrets
from datetime import timedelta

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


def redeem(secret: str) -> Player | None:
    """Uses a link up. Of two requests at once, only the one that deletes the row gets in."""
    links = SignInLink.objects.filter(digest=_digest(secret), expires_at__gt=timezone.now())
    link = links.select_related("player").first()
    return link.player if link and links.delete()[0] else None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
