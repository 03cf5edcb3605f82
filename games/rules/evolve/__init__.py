"""`evolve` folds one event into a state. It judges nothing: the event has happened."""

from msgspec.structs import replace

from .. import events as e
from ..handlers import evolves
from ..state import State
from . import calls, disputes, lobby, moves, phases, presence  # noqa: F401 (they register handlers)

REMEMBERED_REQUESTS = 64

_HANDLERS = evolves.of


def evolve(state: State, event: e.Event, at: int) -> State:
    state = replace(state, seq=state.seq + 1, at=at)
    if isinstance(event, e.Answer):
        state = replace(
            state,
            requests=(event.request, *state.requests[: REMEMBERED_REQUESTS - 1]),
            phase_at=at if state.phase == "lobby" else state.phase_at,
        )
    return _HANDLERS[type(event)](state, event, at)
