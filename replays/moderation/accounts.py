"""What a moderator can do to an account. Each act is recorded along with its effect."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet

from games.accounts import actions
from games.accounts.models import MODERATOR, Player
from games.accounts.search import find_players

from .models import AccountAct

Kind = AccountAct.Kind

MOST_FOUND = 1000


def is_protected(player: Player) -> bool:
    """Moderators and administrators answer to an administrator, not to one another."""
    return player.is_staff or player.groups.filter(name=MODERATOR).exists()


def search(typed: str) -> QuerySet[Player]:
    """Newest first. With nothing typed, the players who are suspended."""
    found = Q(pk__in=[match.pk for match in find_players(typed)[:MOST_FOUND]])
    return Player.objects.filter(found if typed.strip() else Q(is_active=False)).order_by("-id")


def act_on(player: Player, kind: Kind, moderator: Player, reason: str) -> Player:
    """Returns the account as it now is. An act that changes nothing is not recorded."""
    if is_protected(player):
        raise PermissionDenied("Only an administrator can act on a moderator or an administrator.")
    with transaction.atomic():
        player = Player.objects.select_for_update().get(pk=player.pk)
        was_active, old_name = player.is_active, player.name
        {
            Kind.SUSPENDED: actions.suspend,
            Kind.REINSTATED: actions.reinstate,
            Kind.NAME_RESET: actions.reset_name,
        }[kind](player)
        if (player.is_active, player.name) != (was_active, old_name):
            names = {"old_name": old_name, "new_name": player.name}
            AccountAct.objects.create(
                kind=kind,
                moderator=moderator.pseudonym,
                player=player.pseudonym,
                reason=reason,
                **(names if kind == Kind.NAME_RESET else {}),
            )
    return player
