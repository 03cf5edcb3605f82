"""How well a seat did, and the tries of one deal that a player may compare."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Case, F, Q, QuerySet, When

from games.accounts.models import Player
from games.accounts.naming import roster_of
from games.log.models import Game, Seat

from .models import Dare, Try

LISTED_TRIES = 50


@dataclass(frozen=True)
class Score:
    time_ms: int | None
    cards_in_place: int
    moves: int
    helped: bool
    script: bool


@dataclass(frozen=True)
class Compared:
    score: Score
    seat: int
    nickname: str | None
    """None for the viewer's own."""
    game: UUID | None
    """Only of the viewer's own: somebody else's replay is theirs to share."""


def timed(seats: QuerySet[Seat]) -> QuerySet[Any]:
    """With `time_ms`, which only a seat has that won by its call, with no stand-in's help."""
    finished = Q(won=True, helped=False, game__ending="call", game__original_winner=F("number"))
    return seats.annotate(time_ms=Case(When(finished, then=F("game__duration_ms"))))


def score_of(game: UUID, player: str) -> Score:
    return _score(timed(Seat.objects.filter(game_id=game, player_id=player)).get())


def compare(deal: str, user: Player, also: Game | None = None) -> list[Compared]:
    """Best first: the viewer's own tries, those on their dares, and those that dared them."""
    you = user.pseudonym
    tries, dares = Try.objects.filter(deal=deal), Dare.objects.filter(deal=deal)
    own = tries.filter(player_id=you)
    made, taken = dares.filter(player_id=you), dares.filter(id__in=own.values("source"))
    on_dares = tries.filter(source__in=made.values("id")).values("game_id")
    pairs = {
        *own.values_list("game_id", "player_id"),
        # Any number of people can take up a dare, and only the best of them can be listed.
        *_best_first(on_dares).values_list("game_id", "player_id")[:LISTED_TRIES],
        *(made | taken).values_list("game_id", "player_id"),
        # A try from the deal comes from a game that began with the same cards.
        *own.filter(game__origin="retry").values_list("source", "player_id"),
        *([(also.id, you)] if also else []),
    }
    ranked = _best_first({game for game, _ in pairs})
    found = [seat for seat in ranked if (seat.game_id, seat.player_id) in pairs]
    latest = also.id if also else None
    listed = found[:LISTED_TRIES] + [s for s in found[LISTED_TRIES:] if s.game_id == latest]
    nicknames = roster_of(seat.player_id for seat in listed).nicknames
    return [
        Compared(_score(seat), seat.number, None, seat.game_id)
        if seat.player_id == you
        else Compared(_score(seat), seat.number, nicknames[seat.player_id], None)
        for seat in listed
        if seat.player_id in nicknames
    ]


def _best_first(games: Iterable[Any]) -> QuerySet[Any]:
    """The people's seats in those of the games that have ended."""
    seats = Seat.objects.filter(game_id__in=games, player__isnull=False)
    return timed(seats.exclude(cards_in_place=None)).order_by(
        "time_ms", "-cards_in_place", "game__ended_at"
    )


def _score(seat: Any) -> Score:
    return Score(seat.time_ms, seat.cards_in_place or 0, seat.moves or 0, seat.helped, seat.script)
