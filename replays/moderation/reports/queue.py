"""Reports as a moderator finds them: gathered by player, under the queue's statuses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, Min, OuterRef, Q, QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.log.models import Seat

from ..cases import Claim
from ..models import Report
from ..names import ERASED_ACCOUNT, names_of
from ..queue import PAGE_SIZE

OPEN = Q(outcome="")


@dataclass(frozen=True)
class ReportedPlayer:
    """A line of the queue."""

    player: str
    name: str
    status: str
    opened_at: datetime
    reasons: list[tuple[str, int]]
    games: int
    automatic: bool
    claim: Claim | None


@dataclass(frozen=True)
class ReportCase:
    """One player's open reports."""

    results: list[Report]
    """The oldest, if there are more than a page."""
    count: int
    claim: Claim | None

    @property
    def revision(self) -> str:
        return " ".join([str(self.count), *(each.id.hex[:8] for each in self.results)])

    @property
    def held_by_another(self) -> bool:
        return bool(self.claim and not (self.claim.yours or self.claim.expired))


def open_to(moderator: Player) -> QuerySet[Report]:
    """Every report, except those about the moderator or from a table where they sit or sat."""
    own_games = Seat.objects.filter(player_id=moderator.pseudonym).values("game_id")
    own = Q(game_id__in=own_games) | Q(player=moderator.pseudonym) | Q(reporter=moderator)
    return Report.objects.exclude(own).order_by("opened_at", "id")


def with_status(moderator: Player, status: str) -> QuerySet[Report]:
    """A claim is on the player, so it covers reports that came in after it."""
    reports = open_to(moderator)
    claims = reports.filter(OPEN, player=OuterRef("player"), claimed_until__gt=timezone.now())
    return reports.filter(
        {
            "waiting": OPEN,
            "free": OPEN & ~Exists(claims),
            "mine": OPEN & Exists(claims.filter(claimed_by=moderator.pseudonym)),
            "appealed": Q(pk=None),
            "ruled": ~OPEN,
            "all": Q(),
        }[status]
    )


def by_player(reports: QuerySet[Report]) -> QuerySet[Any, Any]:
    """Each `player`, with the time of their oldest report as `since`."""
    return reports.order_by().values("player").annotate(since=Min("opened_at"))


def claim_on(reports: Iterable[Report], reader: Player) -> Claim | None:
    """The latest claim on one player's reports, which may have expired."""
    claims = [(each.claimed_until, each.claimed_by) for each in reports if each.claimed_until]
    if not claims:
        return None
    until, moderator = max(claims)
    return Claim(
        moderator=names_of([moderator]).get(moderator, ERASED_ACCOUNT),
        until=until,
        yours=moderator == reader.pseudonym,
        ms_left=round((until - timezone.now()).total_seconds() * 1000),
    )


def case_of(player: str, moderator: Player) -> ReportCase:
    reports = open_to(moderator).filter(OPEN, player=player)
    oldest = list(reports.select_related("reporter", "game")[:PAGE_SIZE])
    last_claimed = reports.exclude(claimed_until=None).order_by("-claimed_until")[:1]
    return ReportCase(oldest, reports.count(), claim_on(last_claimed, moderator))


def entries(reports: Iterable[Report], reader: Player) -> list[ReportedPlayer]:
    gathered = defaultdict(list)
    for report in reports:
        gathered[report.player].append(report)
    names = names_of(gathered)

    def entry(player: str, own: Sequence[Report]) -> ReportedPlayer:
        claim = claim_on(own, reader)
        return ReportedPlayer(
            player=player,
            name=names.get(player, ERASED_ACCOUNT),
            status="ruled" if all(each.outcome for each in own) else "open",
            opened_at=own[0].opened_at,
            reasons=Counter(each.get_reason_display() for each in own).most_common(),
            games=len({each.game_id for each in own}),
            automatic=any(each.signs for each in own),
            claim=claim if claim and not claim.expired else None,
        )

    return [entry(player, own) for player, own in gathered.items()]
