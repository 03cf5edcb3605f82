"""A game's disputes as one reader may see them, with their words and names."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from games.accounts.models import Player
from games.log.records import time_of
from games.rules import commands as c
from games.rules.decide import disputes as rules
from games.rules.events import Decision
from games.rules.refusals import Refused
from games.rules.state import Dispute, State
from games.rules.timing import DISPUTE_WINDOW

from ..viewer.captions import seat_names
from . import words
from .names import ERASED_ACCOUNT, names_of


@dataclass(frozen=True)
class Appeal:
    seat: int
    name: str
    at: datetime
    reason: words.Reason


@dataclass(frozen=True)
class Ruling:
    at: datetime
    decision: Decision
    winner: int | None
    winner_name: str | None
    reason: words.Reason
    moderator: str | None
    """Players are not told who ruled."""


@dataclass(frozen=True)
class Claim:
    moderator: str
    until: datetime
    yours: bool
    ms_left: int

    @property
    def expired(self) -> bool:
        return self.ms_left <= 0


@dataclass(frozen=True)
class Case:
    id: str
    game: UUID
    call: int
    status: str
    simulated: bool
    seat: int
    name: str
    opened_at: datetime
    reason: words.Reason
    rulings: list[Ruling]
    appeal: Appeal | None
    claim: Claim | None
    appeal_until: datetime | None
    """Set while the reader may appeal."""
    original_winner: int | None
    winner: int | None


def when(ms: int) -> datetime:
    return time_of(ms * 1000)


class Docket:
    """A finished game, for one of its players or for a moderator who had no seat in it."""

    def __init__(self, game: UUID, state: State, reader: Player) -> None:
        self.game, self.state, self.reader = game, state, reader
        self.now = time.time_ns() // 1_000_000
        own_seat = state.seat_of(reader.pseudonym)
        self.seat = own_seat.number if own_seat else None
        rulings = [ruling for each in state.disputes for ruling in each.rulings]
        self.names = names_of(
            [seat.player for seat in state.people()]
            + [each.claimed_by for each in state.disputes]
            + [ruling.moderator for ruling in rulings]
        )
        self.seats = seat_names(state, self.names)
        self._reasons = words.read(
            [each.digest for each in state.disputes]
            + [each.appeal_digest for each in state.disputes if each.appeal_digest]
            + [ruling.digest for ruling in rulings]
        )

    @property
    def original_winner(self) -> str | None:
        return self.name_at(self.state.result.winner if self.state.result else None)

    @property
    def winner(self) -> str | None:
        return self.name_at(self.state.winner)

    def name_at(self, seat: int | None) -> str | None:
        return None if seat is None else self.seats[seat]

    def cases(self) -> list[Case]:
        return [self._case(dispute) for dispute in self.state.disputes]

    def case(self, id: str | UUID) -> Case:
        return next(self._case(each) for each in self.state.disputes if each.id == str(id))

    def bar_to_disputing(self, call: int) -> Refused | None:
        seat = -1 if self.seat is None else self.seat
        return self._bar(rules.open_dispute, c.OpenDispute("", seat, call, ""))

    def bar_to_judging(self, id: str) -> Refused | None:
        return self._bar(rules.claim, c.ClaimDispute(id, self.reader.pseudonym))

    def _bar(self, rule: Callable[[State, Any, int], object], request: c.Request) -> Refused | None:
        """Why the rules would refuse this now, so that a page offers only what will work."""
        try:
            rule(self.state, request, self.now)
        except Refused as refusal:
            return refusal
        return None

    def _case(self, dispute: Dispute) -> Case:
        judging = self.seat is None
        may_appeal = self.seat is not None and not self._bar(
            rules.appeal, c.AppealRuling(dispute.id, self.seat, "")
        )
        return Case(
            id=dispute.id,
            game=self.game,
            call=dispute.call,
            status=dispute.status,
            simulated=self.state.simulated,
            seat=dispute.seat,
            name=self.seats[dispute.seat],
            opened_at=when(dispute.at),
            reason=self._reasons[dispute.digest],
            rulings=[
                Ruling(
                    at=when(ruling.at),
                    decision=ruling.decision,
                    winner=ruling.winner,
                    winner_name=self.name_at(ruling.winner),
                    reason=self._reasons[ruling.digest],
                    moderator=self.names.get(ruling.moderator, ERASED_ACCOUNT) if judging else None,
                )
                for ruling in dispute.rulings
            ],
            appeal=self._appeal(dispute),
            claim=self._claim(dispute) if judging else None,
            appeal_until=when(dispute.rulings[0].at + DISPUTE_WINDOW) if may_appeal else None,
            original_winner=self.state.result.winner if self.state.result else None,
            winner=self.state.winner,
        )

    def _appeal(self, dispute: Dispute) -> Appeal | None:
        seat, at, digest = dispute.appealed_by, dispute.appealed_at, dispute.appeal_digest
        if seat is None or at is None or digest is None:
            return None
        return Appeal(seat, self.seats[seat], when(at), self._reasons[digest])

    def _claim(self, dispute: Dispute) -> Claim | None:
        if not (dispute.claimed_by and dispute.claimed_until):
            return None
        return Claim(
            moderator=self.names.get(dispute.claimed_by, ERASED_ACCOUNT),
            until=when(dispute.claimed_until),
            yours=dispute.claimed_by == self.reader.pseudonym,
            ms_left=dispute.claimed_until - self.now,
        )
