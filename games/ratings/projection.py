"""The projection that rates each game of quick play as it ends, and again after a ruling."""

from uuid import UUID

from django.db.models import BooleanField
from django.db.models.expressions import RawSQL

from ..accounts.models import Player
from ..bots.ratings import RATINGS
from ..log.inhuman import CARD_MOVES, inhuman_seats
from ..log.models import Game
from ..log.projections import Projection
from ..log.projections.results import GameResult
from ..log.records import time_of
from ..rules import events as e
from ..rules.decide.gathering import never_came
from ..rules.places import places
from ..rules.state import Seat
from . import ledger
from .current import records_of
from .formula import BOT_SIGMA
from .models import AppliedAmendment, RatedSeat, Rating
from .signals import rating_held

IS_RATED = "origin = 'quick_play' AND dealt_at IS NOT NULL"
"""A test of `games_game`, in SQL because the analysts' view shares it."""


def apply(result: GameResult) -> None:
    # Both before and after, because a result that fails takes its amendments back with it.
    ledger.apply_amendments(result.position - 1)
    if is_rated(result.game):
        if seats := list(RatedSeat.objects.filter(game_id=result.game)):
            _follow_ruling(result, seats)
        else:
            _rate(result)
    ledger.apply_amendments(result.position)


def is_rated(game: str | UUID) -> bool:
    return Game.objects.filter(RawSQL(IS_RATED, (), BooleanField()), id=game).exists()


def listed(players: list[str]) -> set[str]:
    """Those who may stand on the leaderboard."""
    accounts = Player.objects.filter(pseudonym__in=players, is_active=True, is_guest=False)
    return set(accounts.values_list("pseudonym", flat=True))


def _rate(result: GameResult) -> None:
    state = result.state
    assert state.result
    people = {
        seat.number: seat.player
        for seat in state.people()
        if seat.player and not (seat.script or never_came(state, seat))
    }
    ratings = records_of(seat.player for seat in state.people() if seat.player)
    moves = ((round(at.timestamp() * 1000), event) for _, at, event in result.events(*CARD_MOVES))
    held = {number: signs for number, signs in inhuman_seats(moves).items() if number in people}
    order = _places(result)

    seats = [
        RatedSeat(
            game_id=result.game,
            number=seat.number,
            player=seat.player,
            position=result.position,
            place=order.get(seat.number),
            helped=seat.helped,
            script=seat.script,
            held=seat.number in held,
            **_beforehand(seat, ratings),
        )
        for seat in state.seated()
    ]
    for player, change in ledger.settle(seats, ratings).items():
        ratings[player].sigma = change.sigma
    accounts = listed(list(people.values()))
    for player in people.values():
        ratings[player].played_at = time_of(state.result.at * 1000)
        ratings[player].listed = player in accounts
    ledger.save(RatedSeat, seats)
    ledger.save(Rating, ratings.values())
    for number, signs in held.items():
        rating_held.send(
            RatedSeat, game=result.game, seat=number, player=people[number], signs=signs
        )


def _beforehand(seat: Seat, ratings: dict[str, Rating]) -> dict[str, float]:
    if seat.bot:
        return {"before": RATINGS[seat.bot], "sigma": BOT_SIGMA, "provisional": False}
    assert seat.player
    rating = ratings[seat.player]
    return {"before": rating.points, "sigma": rating.sigma, "provisional": rating.provisional}


def _follow_ruling(result: GameResult, seats: list[RatedSeat]) -> None:
    order = _places(result)
    for seat in seats:
        seat.place = order.get(seat.number)
    ledger.rate_again(seats)


def _places(result: GameResult) -> dict[int, int]:
    """The game's places without its scripts, and with leavers in the order of their going.

    The game ranks leavers by their cards. Then whoever was losing could leave, and hope that the
    stand-in does better once the others have given up too.
    """
    state = result.state
    gone_at: dict[int, int] = {}
    for seq, _, event in result.events(e.PlayerLeft, e.StandInStarted, e.PlayerReturned):
        if isinstance(event, e.PlayerReturned):
            gone_at.pop(event.seat, None)
        elif isinstance(event, e.PlayerLeft | e.StandInStarted):
            gone_at.setdefault(event.seat, seq)

    def rank(seat: Seat) -> tuple[bool, int]:
        if seat.number in gone_at and seat.number != state.winner:
            return True, -gone_at[seat.number]
        return False, at_the_table[seat.number]

    # A person who is losing must not get out of it by connecting again with their token.
    connections = (each.event for each in result.events(e.PlayerConnected))
    browsers = {c.seat for c in connections if isinstance(c, e.PlayerConnected) and not c.script}
    rated = [seat for seat in state.seated() if not seat.script or seat.number in browsers]
    rated = [seat for seat in rated if not never_came(state, seat)]
    at_the_table = places(state)
    ranks = {seat.number: rank(seat) for seat in rated if at_the_table}
    return {
        number: 1 + sum(other < own for other in ranks.values()) for number, own in ranks.items()
    }


RATINGS_PROJECTION = Projection(
    "ratings", apply, cumulative_tables=(Rating, RatedSeat, AppliedAmendment)
)
