"""Folding disputes, claims, rulings and appeals."""

from typing import assert_never

from msgspec.structs import replace

from .. import events as e
from ..rulesets import Ruleset
from .state import Appeal, Case, Claim, Dispute, Disputes, Ruling

CaseEvent = e.DisputeClaimed | e.DisputeReleased | e.DisputeRuled | e.RulingAppealed
DisputeEvent = e.DisputeOpened | e.GameVoided | CaseEvent


def evolve(
    disputes: Disputes, event: DisputeEvent, seq: int, at: int, ruleset: Ruleset
) -> Disputes:
    if isinstance(event, e.GameVoided):
        voiding = Ruling(seq, at, event.moderator, "void", None, event.digest)
        return replace(disputes, revision=seq, voidings=(*disputes.voidings, voiding))
    cases = list(disputes.cases)
    if isinstance(event, e.DisputeOpened):
        dispute = Dispute(event.dispute, seq, at, event.seat, event.call, event.digest)
        case = cases.pop() if ruleset.one_case and cases else Case(())
        cases.append(replace(case, disputes=(*case.disputes, dispute)))
    elif found := disputes.case_of(event.dispute):
        cases[cases.index(found)] = _evolve_case(found, event, seq, at, ruleset)
    else:
        raise LookupError("there is no such dispute")
    is_about_claim = isinstance(event, e.DisputeClaimed | e.DisputeReleased)
    return replace(
        disputes, cases=tuple(cases), revision=disputes.revision if is_about_claim else seq
    )


def _evolve_case(case: Case, event: CaseEvent, seq: int, at: int, ruleset: Ruleset) -> Case:
    match event:
        case e.DisputeClaimed():
            return replace(case, claim=Claim(event.moderator, at + ruleset.claim_limit))
        case e.DisputeReleased():
            return replace(case, claim=None)
        case e.DisputeRuled():
            ruling = Ruling(seq, at, event.moderator, event.decision, event.winner, event.digest)
            return replace(case, rulings=(*case.rulings, ruling), claim=None)
        case e.RulingAppealed():
            return replace(case, appeal=Appeal(at, event.seat, event.digest))
        case _:
            assert_never(event)
