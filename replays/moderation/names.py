"""What to call the accounts that the log knows by pseudonym."""

from collections.abc import Iterable, Mapping
from uuid import UUID

from games.accounts.models import Player
from games.accounts.naming import roster_of, seat_names_by_game
from games.log.models import Game

ERASED_ACCOUNT = "An erased account"


def names_of(pseudonyms: Iterable[str | None]) -> dict[str, str]:
    """Typed names, for moderators' eyes only. An account that no longer exists is left out."""
    return roster_of(pseudonyms).typed


def seats_of(games: Iterable[UUID], reader: Player) -> dict[UUID, Mapping[int, str]]:
    """For each game, what the reader is to call each seat."""
    return seat_names_by_game(Game.objects.filter(id__in=set(games)), reader)
