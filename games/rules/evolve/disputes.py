"""Handing disputes' events to their own fold."""

from msgspec.structs import replace

from ..disputes.evolve import DisputeEvent, evolve
from ..handlers import evolves
from ..state import State


@evolves
def dispute_event(state: State, event: DisputeEvent, at: int) -> State:
    return replace(state, disputes=evolve(state.disputes, event, state.seq, at, state.ruleset))
