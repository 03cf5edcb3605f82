"""A game's cases as one reader may see them, with their reasons and names."""

import time
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from games.accounts.models import Player
from games.log.records import time_of
from games.rules import commands as c
from games.rules.disputes import state as logged
from games.rules.disputes.decide import DisputeRequest, decide
from games.rules.events import Decision
from games.rules.refusals import Refused
from games.rules.state import State

from . import reasons
from .names import ERASED_ACCOUNT, names_of, seats_of
from .reasons import Reason


@dataclass(frozen=True)
class Dispute:
    id: str
    seat: int
    name: str
    call: int
    caller: str
    own_call: bool
    opened_at: datetime
    reason: Reason


@dataclass(frozen=True)
class Appeal:
    seat: int
    name: str
    at: datetime
    reason: Reason


@dataclass(frozen=True)
class Ruling:
    at: datetime
    decision: Decision
    winner: int | None
    winner_name: str | None
    reason: Reason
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
    """That of its first dispute."""
    game: UUID
    status: str
    revision: int
    simulated: bool
    disputes: list[Dispute]
    rulings: list[Ruling]
    appeal: Appeal | None
    claim: Claim | None
    appeal_until: datetime | None
    """Set while the reader may appeal."""
    original_winner: int | None
    winner: int | None

    def dispute(self, id: str | UUID) -> Dispute:
        return next(each for each in self.disputes if each.id == str(id))

    def flattened(self, id: str | UUID) -> dict[str, Any]:
        """One of its disputes together with the case's own fields, as the API gives a dispute."""
        return {**vars(self), **vars(self.dispute(id)), "case": self.id}


def when(ms: int) -> datetime:
    return time_of(ms * 1000)


class GameCases:
    """A finished game, for one of its players or for a moderator who had no seat in it."""

    def __init__(self, game: UUID, state: State, reader: Player) -> None:
        self.game, self.state, self.reader = game, state, reader
        self.now = time.time_ns() // 1_000_000
        own_seat = state.seat_of(reader.pseudonym)
        self.seat = own_seat.number if own_seat else None
        cases, rulings = state.disputes.cases, state.disputes.rulings
        self.names = names_of(
            [seat.player for seat in state.people()]
            + [case.claim.moderator for case in cases if case.claim]
            + [ruling.moderator for ruling in rulings]
        )
        self.seats = seats_of([game], reader)[game]
        self._reasons = reasons.read(
            [dispute.digest for dispute in state.disputes]
            + [case.appeal.digest for case in cases if case.appeal]
            + [ruling.digest for ruling in rulings]
        )

    @property
    def is_judging(self) -> bool:
        return self.seat is None

    @property
    def original_winner(self) -> str | None:
        return self.name_at(self.state.result.winner if self.state.result else None)

    @property
    def winner(self) -> str | None:
        return self.name_at(self.state.winner)

    def name_at(self, seat: int | None) -> str | None:
        return None if seat is None else self.seats[seat]

    def cases(self) -> list[Case]:
        return [self._case(case) for case in self.state.disputes.cases]

    def voidings(self) -> list[Ruling]:
        return [self._ruling(each) for each in self.state.disputes.voidings]

    @property
    def may_void(self) -> bool:
        voided = self.state.overruling in self.state.disputes.voidings
        return self.is_judging and self.state.dealt_at is not None and not voided

    def case_of(self, dispute: str | UUID) -> Case:
        case = self.state.disputes.case_of(str(dispute))
        if case is None:
            raise Refused("no_such_dispute")
        return self._case(case)

    def why_not_dispute(self, call: int) -> Refused | None:
        seat = -1 if self.seat is None else self.seat
        return self._refusal(c.OpenDispute("", seat, call, ""))

    def why_not_judge(self, dispute: str) -> Refused | None:
        return self._refusal(c.ClaimDispute(dispute, self.reader.pseudonym))

    def _refusal(self, request: DisputeRequest) -> Refused | None:
        """Why the rules would refuse this now, so that a page offers only what will work."""
        try:
            decide(self.state, request, self.now)
        except Refused as refusal:
            return refusal
        return None

    def _case(self, case: logged.Case) -> Case:
        id, appeal_until = case.disputes[0].id, None
        if self.seat is not None and not self._refusal(c.AppealRuling(id, self.seat, "")):
            appeal_until = when(case.rulings[0].at + self.state.ruleset.dispute_window)
        return Case(
            id=id,
            game=self.game,
            status=case.status,
            revision=self.state.disputes.revision,
            simulated=self.state.simulated,
            disputes=[self._dispute(each) for each in case.disputes],
            rulings=[self._ruling(each) for each in case.rulings],
            appeal=self._appeal(case.appeal) if case.appeal else None,
            claim=self._claim(case.claim) if case.claim and self.is_judging else None,
            appeal_until=appeal_until,
            original_winner=self.state.result.winner if self.state.result else None,
            winner=self.state.winner,
        )

    def _players_reason(self, author: int, digest: str) -> Reason:
        """Any other player who could read it would have a message that nobody can remove."""
        return self._reasons[digest] if self.is_judging or author == self.seat else reasons.PRIVATE

    def _dispute(self, dispute: logged.Dispute) -> Dispute:
        caller = next(call.seat for call in self.state.calls if call.seq == dispute.call)
        return Dispute(
            id=dispute.id,
            seat=dispute.seat,
            name=self.seats[dispute.seat],
            call=dispute.call,
            caller=self.seats[caller],
            own_call=caller == dispute.seat,
            opened_at=when(dispute.at),
            reason=self._players_reason(dispute.seat, dispute.digest),
        )

    def _ruling(self, ruling: logged.Ruling) -> Ruling:
        return Ruling(
            at=when(ruling.at),
            decision=ruling.decision,
            winner=ruling.winner,
            winner_name=self.name_at(ruling.winner),
            reason=self._reasons[ruling.digest],
            moderator=self.names.get(ruling.moderator, ERASED_ACCOUNT) if self.is_judging else None,
        )

    def _appeal(self, appeal: logged.Appeal) -> Appeal:
        reason = self._players_reason(appeal.seat, appeal.digest)
        return Appeal(appeal.seat, self.seats[appeal.seat], when(appeal.at), reason)

    def _claim(self, claim: logged.Claim) -> Claim:
        return Claim(
            moderator=self.names.get(claim.moderator, ERASED_ACCOUNT),
            until=when(claim.until),
            yours=claim.moderator == self.reader.pseudonym,
            ms_left=claim.until - self.now,
        )
