"""What to call the accounts that the log knows by pseudonym."""

from collections.abc import Iterable

from games.accounts.models import Player

ERASED_ACCOUNT = "An erased account"


def names_of(pseudonyms: Iterable[str | None]) -> dict[str, str]:
    """An account that no longer exists is left out."""
    players = Player.objects.filter(pseudonym__in=set(filter(None, pseudonyms)))
    return dict(players.values_list("pseudonym", "name"))
