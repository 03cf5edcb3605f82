"""Announcing a change of account to whoever follows them."""

from typing import Any

from django.dispatch import Signal

from .models import Player

account_changed = Signal()
"""Sent with `player`, a pseudonym, and `signed_out`, inside the transaction of the change."""


def announce(player: Player, *, signed_out: bool = False) -> None:
    """Saving or deleting a player does this by itself."""
    account_changed.send(Player, player=player.pseudonym, signed_out=signed_out)


def announce_saved(instance: Player, created: bool = False, **details: Any) -> None:
    if not created and details.get("update_fields") != {"last_login"}:
        announce(instance)
