"""Looking up the names of a game's people, as `protocol.naming` lets a viewer have them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any
from uuid import UUID

from ..log.models import Game, Seat
from ..log.store import Store
from ..protocol.naming import Role, Roster, names_shown
from ..protocol.seat_names import Names, seat_names, translated
from .models import Player, pseudonym_of

INVITATIONS: list[Callable[[UUID, str], bool]] = []
"""The parties' app adds the function that says whether a game is of one of a player's parties."""


def is_invited(game: UUID, player: str) -> bool:
    return any(invites(game, player) for invites in INVITATIONS)


def roster_of(players: Iterable[str | None]) -> Roster:
    found = Player.objects.filter(pseudonym__in=set(filter(None, players)))
    return Roster.of(found.values_list("pseudonym", "name", "nickname"))


async def live_roster_of(store: Store, players: Collection[str]) -> Roster:
    """As `roster_of`, on a worker's own connection: a round cannot wait for Django's threads."""
    statement = "SELECT pseudonym, name, nickname FROM players_player WHERE pseudonym = ANY(%s)"
    return Roster.of(await store.rounds.rows(statement, [list(players)]))


def names_in(game: Game, viewer: Any) -> Names:
    """By pseudonym. It holds for all of a replay, also from before the table turned public."""
    players = _players([game])[game.id]
    return _shown(game, players, roster_of(players.values()), viewer, _moderates(viewer))


def seat_names_in(game: Game, viewer: Any) -> Mapping[int, str]:
    return seat_names_by_game([game], viewer)[game.id]


def seat_names_by_game(games: Collection[Game], viewer: Any) -> dict[UUID, Mapping[int, str]]:
    """What each seat is called, in the same few queries for any number of games."""
    tables, moderates = _players(games), _moderates(viewer)
    roster = roster_of(player for table in tables.values() for player in table.values())
    return {
        game.id: translated(
            seat_names(tables[game.id], _shown(game, tables[game.id], roster, viewer, moderates))
        )
        for game in games
    }


def _players(games: Collection[Game]) -> dict[UUID, dict[int, str | None]]:
    tables: dict[UUID, dict[int, str | None]] = defaultdict(dict)
    seats = Seat.objects.filter(game__in=games).order_by("number")
    for seat in seats:
        tables[seat.game_id][seat.number] = seat.player_id
    return tables


def _moderates(viewer: Any) -> bool:
    return bool(getattr(viewer, "is_moderator", False))


def _shown(
    game: Game, players: Mapping[int, str | None], roster: Roster, viewer: Any, moderates: bool
) -> Names:
    role: Role = "moderator" if moderates else "onlooker"
    player = pseudonym_of(viewer) or ""
    if player in players.values():
        role = "player"
    elif game.origin == "party" and not (moderates and game.ended_at):
        role = "invited" if player and is_invited(game.id, player) else role
    return names_shown(
        roster,
        role,
        among_strangers=game.among_strangers,
        hosted=game.origin is None,
        ended=game.ended_at is not None,
    )
