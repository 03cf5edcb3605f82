"""The table that follows a finished game.

A rematch's first event names the game that it follows. That game's log is public, so it holds
only the rematch's number, and never its id.
"""

from typing import Any, cast
from uuid import UUID

from django.http import HttpRequest

from ..accounts.naming import seat_names_in
from ..live.requests import submit
from ..log.models import Event, Game
from ..rules import commands as c
from ..rules.events import PlayerJoined, RematchOffered
from ..rules.options import Level, Options
from ..rules.refusals import Refused
from ..rules.state import State
from .access import any_game, seat_number
from .spectators import may_follow
from .tables import secret_id


def join(id: UUID, user: Any) -> UUID:
    """The first to ask makes the next table, with the same options, bots and help. Others join."""
    game, player = any_game(id), user.pseudonym
    own = game.seats.filter(player_id=player).first()
    if own is None:
        raise Refused("not_seated")
    if game.ended_at is None:
        raise Refused("not_finished")
    number, current = _current(game)
    table_id = current.id if current else secret_id("rematch", str(id), str(number))
    options = Options(**{name: getattr(game, name) for name in Options.__struct_fields__})
    submit(
        table_id,
        c.CreateGame(
            options, player, rematch_of=str(id), among_strangers=game.among_strangers, help=own.help
        ),
    )
    table = submit(table_id, c.Join(player, help=own.help)).state
    if table.phase == "lobby" and table.founder == player and _hosts(table, player):
        for seat in game.seats.exclude(bot=None).order_by("number"):
            level, request = cast(Level, seat.bot), f"rematch-{seat.number}"
            submit(table_id, c.AddBot(player, level, seat.help, request=request))
    # Last, so that nobody is invited to a table that does not exist or has refused its caller.
    submit(id, c.OfferRematch(player, number))
    return table_id


def following(game: Game, request: HttpRequest) -> dict[str, Any] | None:
    """The rematch that is under way, for the game's players and spectators or if it is public."""
    current = _current(game)[1] if game.ended_at else None
    if current is None:
        return None
    played = seat_number(request.user, game) is not None
    if not (played or current.public or may_follow(request, game)):
        return None
    there = game.seats.filter(player_id__in=current.seats.values("player_id")).order_by("number")
    # A stranger could put the new table's names to this game's seats.
    seats = there.values_list("number", flat=True) if played else []
    return {"id": current.id, "phase": current.phase, "seats": list(seats)}


def preceding(game: Game, user: Any) -> dict[str, Any] | None:
    """The game that this one follows, and who has yet to come from it. For its players alone."""
    earlier = game.rematch_of and Game.objects.filter(id=game.rematch_of).first()
    if not earlier or seat_number(user, earlier) is None:
        return None
    joins = Event.objects.filter(game_id=game.id, kind=PlayerJoined.kind)
    came = {data["player"] for data in joins.values_list("data", flat=True)}
    absent = earlier.seats.filter(bot=None).exclude(player_id__in=came).order_by("number")
    names = seat_names_in(earlier, user)
    awaited = [names[seat.number] for seat in absent] if game.phase == "lobby" else []
    return {"id": earlier.id, "awaited": awaited}


def _hosts(table: State, player: str) -> bool:
    return table.host is not None and table.seat(table.host).player == player


def _current(game: Game) -> tuple[int, Game | None]:
    """The number of the game's unfinished rematch, and its table. Failing one, the next number."""
    made = Game.objects.filter(rematch_of=game.id)
    count = made.count()  # First: a table made just after this has the number that is returned.
    if current := made.filter(ended_at=None).first():
        return made.count(), current
    if not count and (current := _unnumbered(game.id)):
        return 0, current
    return count + 1, None


def _unnumbered(game: UUID) -> Game | None:
    """A rematch begun before they had numbers, when each id was made from the last finished one."""
    if not _has_unnumbered_offer(game):
        return None
    while table := Game.objects.filter(id=secret_id("rematch", str(game))).first():
        if table.ended_at is None:
            return table
        if _has_unnumbered_offer(table.id):
            return None  # The next id is that game's own rematch.
        game = table.id
    return None


def _has_unnumbered_offer(game: UUID) -> bool:
    offers = Event.objects.filter(game_id=game, kind=RematchOffered.kind)
    return offers.exclude(data__has_key="number").exists()
