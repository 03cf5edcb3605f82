"""Keeping track of disputes, claims, rulings and appeals."""

from typing import Any

from msgspec.structs import replace

from .. import events as e
from ..state import Dispute, Ruling, State
from ..timing import CLAIM_LIMIT
from .seats import put


def dispute_opened(state: State, event: e.DisputeOpened, at: int) -> State:
    dispute = Dispute(event.dispute, state.seq, at, event.seat, event.call, event.digest)
    return replace(state, disputes=(*state.disputes, dispute))


def dispute_claimed(state: State, event: e.DisputeClaimed, at: int) -> State:
    return _change(state, event.dispute, claimed_by=event.moderator, claimed_until=at + CLAIM_LIMIT)


def dispute_released(state: State, event: e.DisputeReleased, at: int) -> State:
    return _change(state, event.dispute, claimed_by=None, claimed_until=None)


def dispute_ruled(state: State, event: e.DisputeRuled, at: int) -> State:
    ruling = Ruling(state.seq, at, event.moderator, event.decision, event.winner, event.digest)
    rulings = (*state.disputes[_place(state, event.dispute)].rulings, ruling)
    return _change(state, event.dispute, rulings=rulings, claimed_by=None, claimed_until=None)


def ruling_appealed(state: State, event: e.RulingAppealed, at: int) -> State:
    return _change(
        state, event.dispute, appealed_by=event.seat, appealed_at=at, appeal_digest=event.digest
    )


def _place(state: State, dispute_id: str) -> int:
    return [dispute.id for dispute in state.disputes].index(dispute_id)


def _change(state: State, dispute_id: str, **changes: Any) -> State:
    place = _place(state, dispute_id)
    changed = replace(state.disputes[place], **changes)
    return replace(state, disputes=put(state.disputes, place, changed))
