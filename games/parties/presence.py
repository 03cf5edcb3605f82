"""Who is there to be seated."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from .log import Head
from .models import Presence

AFTER_A_REQUEST = timedelta(minutes=2)
AFTER_A_SOCKET = timedelta(seconds=15)
"""An open socket keeps renewing this. It covers a phone's way from one page to the next."""


def note(head: Head, players: Iterable[str | None], lasting: timedelta) -> None:
    """Passes over whoever is not a member."""
    if head.state.ended:
        return
    members = {member.player for member in head.state.members()}.intersection(players)
    until = timezone.now() + lasting
    Presence.objects.bulk_create(
        # In one order, or two workers could each hold a row that the other wants.
        [Presence(party_id=head.party, player=player, until=until) for player in sorted(members)],
        update_conflicts=True,
        unique_fields=["party_id", "player"],
        update_fields=["until"],
    )


def present(party: UUID) -> set[str]:
    rows = Presence.objects.filter(party_id=party, until__gt=timezone.now())
    return set(rows.values_list("player", flat=True))


def forget_expired() -> None:
    Presence.objects.filter(until__lt=timezone.now()).delete()
