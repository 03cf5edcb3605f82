"""Moving points. A game that is rated again moves only the difference, so no other is touched."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from uuid import UUID

from django.db.models import Max, Model

from .current import records_of
from .formula import Change, Entrant, rate
from .models import Amendment, AppliedAmendment, RatedSeat, Rating


def settle(seats: list[RatedSeat], ratings: Mapping[str, Rating]) -> dict[str, Change]:
    """Brings one game's changes, and its players' points, up to date. Saves nothing."""
    suspended = {s.player for s in seats if s.player and ratings[s.player].suspended}
    entrants = {
        seat.number: Entrant(
            seat.place,
            seat.before,
            seat.sigma,
            seat.provisional,
            may_gain=not (seat.held or seat.script or seat.helped),
            trusted=not (seat.held or seat.script or seat.player in suspended),
        )
        for seat in seats
        if seat.place
    }
    changes = {}
    for seat in seats:
        if not seat.player:
            continue
        own = entrants.get(seat.number)
        change = own and rate(own, (rival for rival in entrants.values() if rival is not own))
        rating = ratings[seat.player]
        rating.points += (change.points if change else 0) - (seat.change or 0)
        rating.games += (change is not None) - (seat.change is not None)
        seat.change = change.points if change else None
        if change:
            changes[seat.player] = change
    return changes


def rate_again(seats: list[RatedSeat]) -> None:
    """Given every seat of some games, rates each game from the ratings that it began with."""
    games: dict[UUID, list[RatedSeat]] = defaultdict(list)
    for seat in seats:
        games[seat.game_id].append(seat)
    ratings = records_of(seat.player for seat in seats if seat.player)
    for table in games.values():
        settle(table, ratings)
    save(RatedSeat, seats)
    save(Rating, ratings.values())


def apply_amendments(position: int) -> None:
    """Applies, in order, those that were made by the time of that result and are still waiting."""
    last = AppliedAmendment.objects.aggregate(last=Max("pk"))["last"] or 0
    for amendment in Amendment.objects.filter(id__gt=last, after__lte=position).order_by("id"):
        seats = RatedSeat.objects.filter(player=amendment.player)
        if amendment.game_id:
            seats = seats.filter(game_id=amendment.game_id)
            seats.update(held=False)
        else:
            suspended = amendment.kind == Amendment.Kind.SUSPEND
            Rating.objects.update_or_create({"suspended": suspended}, player_id=amendment.player)
        rate_again(list(RatedSeat.objects.filter(game_id__in=seats.values("game_id"))))
        AppliedAmendment.objects.create(amendment=amendment)


def save(table: type[Model], rows: Iterable[Model]) -> None:
    meta = table._meta
    table._default_manager.bulk_create(
        rows,
        batch_size=1000,
        update_conflicts=True,
        unique_fields=[field.name for field in meta.pk_fields],
        update_fields=[field.name for field in meta.concrete_fields if field not in meta.pk_fields],
    )
