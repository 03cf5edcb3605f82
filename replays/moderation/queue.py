"""Lists of cases, read from the derived tables without folding any game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.fields.json import KT
from django.utils import timezone

from games.accounts.models import Player
from games.log.embargo import withheld_games
from games.log.models import Call, Dispute, Event, Seat
from games.rules.rulesets import RULESETS

from . import reasons
from .names import ERASED_ACCOUNT, names_of, seats_of

PAGE_SIZE = 50

STATUSES = {
    "waiting": "Waiting",
    "free": "Free to take",
    "mine": "Claimed by you",
    "appealed": "Appeals",
    "ruled": "Ruled",
    "all": "All",
}
OUTCOMES = {"upheld": "Upheld", "rejected": "Rejected", "too_late": "Too late"}

IN_ONE_CASE = Q(game__ruleset__in=[number for number, each in RULESETS.items() if each.one_case])
"""Disputes that share a case with all the others in their game."""


@dataclass(frozen=True)
class Entry:
    id: UUID
    game: UUID
    status: str
    simulated: bool
    opened_at: datetime
    seat: int
    name: str
    reason: reasons.Reason
    call: int
    caller: str
    own_call: bool
    other_disputes: int
    outcome: str
    decision: str | None
    claimed_by: str | None
    claimed_until: datetime | None


def _conditions(moderator: Player) -> dict[str, Q]:
    waiting, held = Q(status__in=["open", "appealed"]), Q(claimed_until__gt=timezone.now())
    return {
        "waiting": waiting,
        "free": waiting & ~held & ~Q(ruled_by=moderator.pseudonym),
        "mine": held & Q(claimed_by=moderator.pseudonym),
        "appealed": Q(status="appealed"),
        "ruled": ~waiting,
        "all": Q(),
    }


def open_to(moderator: Player) -> QuerySet[Dispute]:
    """Every dispute, except in the games that the moderator sat in, or may not see yet."""
    own_games = Seat.objects.filter(player_id=moderator.pseudonym).values("game_id")
    withheld = withheld_games(moderator.pseudonym).filter(id=OuterRef("game_id"))
    return Dispute.objects.exclude(game_id__in=own_games).exclude(Exists(withheld))


def for_moderator(
    moderator: Player, outcome: str | None = None, simulated: bool | None = None
) -> QuerySet[Dispute]:
    """The first dispute of each case, oldest first. `outcome` is that of any disputed call."""
    in_same_case = Dispute.objects.filter(
        IN_ONE_CASE | Q(id=OuterRef("id")), game_id=OuterRef("game_id")
    )
    earlier = in_same_case.filter(seq__lt=OuterRef("seq"))
    cases = open_to(moderator).filter(~Exists(earlier)).order_by("opened_at", "id")
    if outcome:
        calls = Call.objects.filter(game_id=OuterRef("game_id"), seq=OuterRef("call"))
        cases = cases.filter(Exists(in_same_case.filter(Exists(calls.filter(outcome=outcome)))))
    return cases if simulated is None else cases.filter(game__simulated=simulated)


def with_status(cases: QuerySet[Dispute], moderator: Player, status: str) -> QuerySet[Dispute]:
    return cases.filter(_conditions(moderator)[status])


def counts(cases: QuerySet[Dispute], moderator: Player) -> dict[str, int]:
    conditions = _conditions(moderator).items()
    return cases.aggregate(**{name: Count("id", filter=q or None) for name, q in conditions})


def opened_by(pseudonym: str) -> QuerySet[Dispute]:
    """Newest first."""
    seats = Seat.objects.filter(player_id=pseudonym, game_id=OuterRef("game_id"))
    return Dispute.objects.filter(Exists(seats.filter(number=OuterRef("seat")))).order_by(
        "-opened_at", "id"
    )


def entries(cases: Sequence[Dispute], reader: Player, *, show_claims: bool) -> list[Entry]:
    """One page of cases, in a fixed number of queries."""
    now = timezone.now()
    seats = seats_of((case.game_id for case in cases), reader)
    names = names_of(case.claimed_by for case in cases)
    sharing = Dispute.objects.filter(IN_ONE_CASE, game_id__in=list(seats))
    case_sizes = Counter(sharing.values_list("game_id", flat=True))
    disputed = Call.objects.filter(pk__in=[(case.game_id, case.call) for case in cases])
    calls = {call.pk: call for call in disputed.select_related("game")}
    openings = Event.objects.filter(pk__in=[(case.game_id, case.seq) for case in cases])
    digests = dict(openings.values_list(KT("data__dispute"), KT("data__digest")))
    texts = reasons.read(digests.values())

    def entry(case: Dispute) -> Entry:
        call = calls[case.game_id, case.call]
        held = show_claims and case.claimed_until is not None and case.claimed_until > now
        return Entry(
            id=case.id,
            game=case.game_id,
            status=case.status,
            simulated=call.game.simulated,
            opened_at=case.opened_at,
            seat=case.seat,
            name=seats[case.game_id][case.seat],
            reason=texts[digests[str(case.id)]],
            call=case.call,
            caller=seats[case.game_id][call.seat],
            own_call=call.seat == case.seat,
            other_disputes=case_sizes.get(case.game_id, 1) - 1,
            outcome=call.outcome,
            decision=case.decision,
            claimed_by=names.get(case.claimed_by or "", ERASED_ACCOUNT) if held else None,
            claimed_until=case.claimed_until if held else None,
        )

    return [entry(case) for case in cases]
