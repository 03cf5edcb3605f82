"""A player's games, with what a moderator needs to judge a report. Only finished ones are read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from uuid import UUID

import msgspec
from django.db.models import Q, QuerySet

from games.accounts.history import past_seats
from games.accounts.models import Player
from games.log.inhuman import is_inhuman
from games.log.measures import reaction_ms
from games.log.models import Event, Seat
from games.rules.events import CardTaken

from ..names import seats_of

RECENT_GAMES = 10


@dataclass
class PlayedGame:
    seat: Seat
    rivals: list[str]
    reported: bool
    takes: int = 0
    flagged: list[int] = field(default_factory=list)
    """The `seq` of each take that came too soon to be a reaction."""


def finished_seats(player: str, moderator: Player) -> QuerySet[Seat]:
    """Newest first, without the games that the moderator sat in."""
    return past_seats(player).exclude(game__seats__player_id=moderator.pseudonym)


def played_games(player: str, moderator: Player, reported: Iterable[UUID]) -> list[PlayedGame]:
    """The latest games, and those that were reported however old they are."""
    reported, every = set(reported), finished_seats(player, moderator)
    recent = every.values("game_id")[:RECENT_GAMES]
    seats = list(every.filter(Q(game_id__in=recent) | Q(game_id__in=reported)))
    names = seats_of((seat.game_id for seat in seats), moderator)

    def played(seat: Seat) -> PlayedGame:
        rivals = [name for number, name in names[seat.game_id].items() if number != seat.number]
        game = PlayedGame(seat, rivals, seat.game_id in reported)
        takes = Event.objects.filter(game_id=seat.game_id, seat=seat.number, kind=CardTaken.kind)
        for seq, data in takes.order_by("seq").values_list("seq", "data"):
            take = msgspec.convert(data, CardTaken)
            game.takes += not take.by and reaction_ms(take) is not None
            if is_inhuman(take):
                game.flagged.append(seq)
        return game

    return list(map(played, seats))
