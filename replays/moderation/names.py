"""What to call the accounts that the log knows by pseudonym."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from games.accounts.models import Player
from games.log.models import Seat
from games.protocol.seat_names import seat_names

ERASED_ACCOUNT = "An erased account"


def names_of(pseudonyms: Iterable[str | None]) -> dict[str, str]:
    """An account that no longer exists is left out."""
    players = Player.objects.filter(pseudonym__in=set(filter(None, pseudonyms)))
    return dict(players.values_list("pseudonym", "name"))


def seats_of(games: Iterable[UUID]) -> dict[UUID, dict[int, str]]:
    """For each game, the name in each seat."""
    seats = Seat.objects.filter(game_id__in=set(games)).order_by("number")
    names = names_of(seat.player_id for seat in seats)
    tables: dict[UUID, dict[int, str | None]] = defaultdict(dict)
    for seat in seats:
        tables[seat.game_id][seat.number] = seat.player_id
    return {game: dict(seat_names(players, names)) for game, players in tables.items()}
