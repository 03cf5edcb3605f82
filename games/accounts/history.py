"""A player's own games, from the tables that are derived from the log."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.db.models import Count, Q, QuerySet

from ..log.measures import KNOWN_DEALS
from ..log.models import Dispute, Game, Seat
from .models import Player
from .naming import seat_names_by_game

PAGE_SIZE = 20

Result = Literal["won", "lost", "void", "abandoned", "no_winner"]


@dataclass(frozen=True)
class PastSeat:
    seat: int
    name: str
    bot: str | None
    helped: bool
    won: bool


@dataclass(frozen=True)
class PastGame:
    id: UUID
    ended_at: datetime | None
    duration_ms: int | None
    variant: bool
    origin: str | None
    you: int
    result: Result
    ruling: str | None
    changed_by_ruling: bool
    disputed: bool
    seats: list[PastSeat]


def past_seats(player: Player | str) -> QuerySet[Seat]:
    """A player's or a pseudonym's seats in games that were dealt and have ended, newest first."""
    pseudonym = player if isinstance(player, str) else player.pseudonym
    seats = Seat.objects.filter(
        player_id=pseudonym, game__ended_at__isnull=False, game__dealt_at__isnull=False
    )
    return seats.select_related("game").order_by("-game__ended_at", "game_id")


def unfinished_games(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(seats__player=player, ended_at=None).order_by("-created_at")


def totals(player: Player) -> dict[str, Any]:
    """Practice is left out: a win from cards that the player chose or knew says nothing."""
    shuffled = past_seats(player).exclude(game__origin__in=KNOWN_DEALS)
    return shuffled.aggregate(
        games=Count("number"),
        wins=Count("number", filter=Q(won=True)),
    )


def describe(page: Iterable[Seat]) -> list[PastGame]:
    """A page of `past_seats`, with everyone who sat at those tables."""
    own_seats = list(page)
    ids = [seat.game_id for seat in own_seats]
    tables = _tables(own_seats)
    disputed = set(Dispute.objects.filter(game_id__in=ids).values_list("game_id", flat=True))
    return [
        PastGame(
            id=seat.game_id,
            ended_at=seat.game.ended_at,
            duration_ms=seat.game.duration_ms,
            variant=seat.game.variant,
            origin=seat.game.origin,
            you=seat.number,
            result=_result(seat),
            ruling=seat.game.ruling,
            changed_by_ruling=seat.game.changed_by_ruling,
            disputed=seat.game_id in disputed,
            seats=tables[seat.game_id],
        )
        for seat in own_seats
    ]


def _tables(own_seats: Sequence[Seat]) -> dict[UUID, list[PastSeat]]:
    games, tables = [seat.game for seat in own_seats], defaultdict(list)
    names = seat_names_by_game(games, own_seats[0].player) if games else {}
    for s in Seat.objects.filter(game__in=games).order_by("number"):
        name = names[s.game_id][s.number]
        tables[s.game_id].append(PastSeat(s.number, name, s.bot, s.helped, s.won))
    return tables


def _result(seat: Seat) -> Result:
    if seat.game.winner is not None:
        return "won" if seat.won else "lost"
    if seat.game.ruling == "void":
        return "void"
    return "abandoned" if seat.game.ending == "abandoned" else "no_winner"
