"""The projection that scores a party's games, and the totals that are read from it."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet, Sum

from ..live import broadcast
from ..log.projections import Projection
from ..log.projections.results import GameResult
from .log import Head
from .models import Score, Table
from .rules.points import Total, scores


def _apply(result: GameResult) -> None:
    party = Table.objects.filter(game_id=result.game).values_list("party_id", flat=True).first()
    if party is None:
        return
    earned = scores(result.state)
    Score.objects.bulk_create(
        Score(
            game_id=result.game,
            seat=seat.number,
            player=seat.player or "",
            **earned.get(seat.number, Total())._asdict(),
        )
        for seat in result.state.people()
    )
    broadcast.after_commit(broadcast.Broadcast(party=str(party)))


SCORES = Projection("party_scores", _apply, game_tables=(Score,))


def scores_in(party: UUID) -> QuerySet[Score]:
    return Score.objects.filter(game_id__in=Table.objects.filter(party=party).values("game_id"))


def totals(head: Head) -> dict[str, Total]:
    """Of every member, in the order of joining."""
    by_player = scores_in(head.party).values_list("player")
    sums = by_player.annotate(*(Sum(field) for field in Total._fields))
    found = {player: Total(*figures) for player, *figures in sums}
    return {each.player: found.get(each.player, Total()) for each in head.state.members()}


def are_scored(games: Iterable[str]) -> bool:
    wanted = set(games)
    return Score.objects.filter(game_id__in=wanted, seat=0).count() == len(wanted)
