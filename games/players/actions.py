"""Everything that makes or changes a player."""

from django.contrib.auth.models import Group
from django.db import transaction
from rest_framework.authtoken.models import Token

from .models import Player, new_pseudonym

ADMIN = "admin"


def create_guest(name: str) -> tuple[Player, Token]:
    """A player with no password. No chosen username can hold the colon of a guest's."""
    pseudonym = new_pseudonym()
    guest = Player(username=f"guest:{pseudonym}", pseudonym=pseudonym, name=name, is_guest=True)
    guest.set_unusable_password()
    with transaction.atomic():
        guest.save()
        return guest, Token.objects.create(user=guest)


def rename(player: Player, name: str) -> None:
    player.name = name
    player.save(update_fields=["name"])


def reset_name(player: Player) -> None:
    """Replaces an offensive name with a plain one."""
    rename(player, f"Player {player.pk % 9000 + 1000}")


def suspend(player: Player) -> None:
    """Stops the player's sessions, token and sockets from working, until `reinstate`."""
    player.is_active = False
    player.save(update_fields=["is_active"])


def reinstate(player: Player) -> None:
    player.is_active = True
    player.save(update_fields=["is_active"])


def set_role(player: Player, role: str, *, held: bool = True) -> None:
    if role == ADMIN:
        player.is_staff = player.is_superuser = held
        player.save(update_fields=["is_staff", "is_superuser"])
    else:
        group, _ = Group.objects.get_or_create(name=role)
        (player.groups.add if held else player.groups.remove)(group)
