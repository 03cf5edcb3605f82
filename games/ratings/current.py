"""Players' ratings as they stand."""

from collections.abc import Iterable

from ..accounts.models import Player
from .models import Rating


def records_of(players: Iterable[str]) -> dict[str, Rating]:
    """By pseudonym. A newcomer's is not saved yet."""
    wanted = set(players)
    found = Rating.objects.in_bulk(wanted)
    return {player: found.get(player) or Rating(player_id=player) for player in wanted}


def record_of(player: str) -> Rating:
    return records_of([player])[player]


def ratings_of(players: Iterable[str]) -> dict[str, int]:
    return {player: record.points for player, record in records_of(players).items()}


def profile_part(player: Player) -> dict[str, object]:
    record = record_of(player.pseudonym)
    return {"rating": record.points, "provisional": record.provisional}
