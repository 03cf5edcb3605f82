"""Everything that makes or changes a player."""

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.db import IntegrityError, transaction
from django.utils import timezone
from rest_framework.authtoken.models import Token

from .changes import announce
from .models import Player, new_pseudonym
from .nicknames import new_nickname

ADMIN = "admin"
ERASED = "An erased player"


def create_guest(name: str = "", pseudonym: str | None = None) -> tuple[Player, Token]:
    """A player with no password. No chosen username can hold the colon of a guest's.

    With no name, they go by their nickname. A repeat with the same pseudonym gets the same guest.
    """
    pseudonym = pseudonym or new_pseudonym()
    guest = Player(username=f"guest:{pseudonym}", pseudonym=pseudonym, name=name, is_guest=True)
    guest.set_unusable_password()
    try:
        with transaction.atomic():
            guest.save()
            return guest, Token.objects.create(user=guest)
    except IntegrityError:
        first = Token.objects.filter(user__username=guest.username, user__is_active=True).first()
        return (first.user, first) if first else create_guest(name)


def create_account(
    name: str, username: str, password: str, *, guest: Player | None = None
) -> Player:
    """A guest that becomes the account keeps its pseudonym, and so its games."""
    player = Player.objects.get(pk=guest.pk) if guest else Player()
    player.name, player.username, player.is_guest = name, username, False
    player.set_password(password)
    fields = ["name", "username", "password", "is_guest"] if guest else None
    with transaction.atomic():
        player.save(update_fields=fields)
    return player


def change_password(player: Player, password: str) -> None:
    """Ends the account's sessions, its token and its unused sign-in links."""
    player.set_password(password)
    with transaction.atomic():
        player.sign_in_links.all().delete()
        player.save(update_fields=["password"])


def replace_token(player: Player) -> None:
    with transaction.atomic():
        Token.objects.filter(user=player).delete()
        Token.objects.create(user=player)
        announce(player)


@transaction.atomic
def erase(player: Player) -> None:
    """The log stays as it is: it holds only a pseudonym, which now leads nowhere."""
    LogEntry.objects.filter(object_id=str(player.pk)).update(object_repr=ERASED)  # The username.
    player.delete()


@transaction.atomic
def rename(player: Player, name: str) -> None:
    """With no name, the player goes by their nickname."""
    lock(player)
    player.refresh_from_db(fields=["nickname"])
    player.name = name
    player.save(update_fields=["name"])


@transaction.atomic
def spin_nickname(player: Player) -> None:
    """Gives another nickname, which is also the name of someone who has typed none."""
    lock(player)
    player.refresh_from_db(fields=["name", "nickname"])
    old, typed = player.nickname, player.typed_name
    while player.nickname == old:
        player.nickname = new_nickname()
    player.name = typed or player.nickname
    player.save(update_fields=["name", "nickname"])


@transaction.atomic
def reset_name(player: Player) -> None:
    """Replaces an offensive name with the nickname. `reset_names` keeps it from coming back."""
    if player.typed_name:
        player.reset_names.create(name=player.name)
        rename(player, "")


def suspend(player: Player) -> None:
    """Stops the player's sessions, token and sockets from working, until `reinstate`."""
    player.is_active, player.suspended_at = False, timezone.now()
    player.save(update_fields=["is_active", "suspended_at"])


def reinstate(player: Player) -> None:
    player.is_active = True
    player.save(update_fields=["is_active"])


def lock(player: Player) -> None:
    """Makes other changes of this player wait until the transaction ends."""
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).exists()


@transaction.atomic
def set_role(player: Player, role: str, *, held: bool = True) -> None:
    lock(player)
    if role == ADMIN:
        player.is_staff = player.is_superuser = held
        player.save(update_fields=["is_staff", "is_superuser"])
    else:
        group, _ = Group.objects.get_or_create(name=role)
        (player.groups.add if held else player.groups.remove)(group)
