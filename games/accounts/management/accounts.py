"""What the commands for accounts share."""

from django.conf import settings
from django.core.management.base import CommandError

from .. import sign_in_links
from ..models import Player


def existing(username: str) -> Player:
    try:
        return Player.objects.get_by_natural_key(username)
    except Player.DoesNotExist:
        raise CommandError(
            f"No account has the username {username!r}. `piles grant` makes one with a role."
        ) from None


def active(player: Player) -> Player:
    if not player.is_active:
        raise CommandError(f"{player.username} is suspended. A moderator can lift that.")
    return player


def link_for(player: Player) -> str:
    """A new sign-in link, alone on the last line."""
    return (
        f"This link signs in as {player.username}. "
        f"It works once, within {sign_in_links.MINUTES} minutes:\n"
        f"{_origin()}{sign_in_links.issue(player)}"
    )


def _origin() -> str:
    served = settings.DATA_DIR / "origin"
    last_served = served.read_text().strip() if served.exists() else ""
    return settings.INVITE_ORIGIN or last_served or settings.NETWORK.local_origin
