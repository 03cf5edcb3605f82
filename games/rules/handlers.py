"""Which function decides each command, and which folds each event."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar, get_args, get_type_hints

if TYPE_CHECKING:
    from .events import Event, Move
    from .state import State

Result = TypeVar("Result")


class Handlers(Generic[Result]):
    """A decorator that files a function under the class, or classes, that it is annotated to take.

    It is `functools.singledispatch` for a named parameter, at the cost of one dictionary lookup.
    """

    def __init__(self, *parameters: str) -> None:
        self._parameters = parameters
        self.of: dict[type, Callable[..., Result]] = {}

    def __call__(self, handler: Callable[..., Result]) -> Callable[..., Result]:
        hints = get_type_hints(handler)
        [taken] = (hints[name] for name in self._parameters if name in hints)
        for kind in get_args(taken) or [taken]:
            if self.of.setdefault(kind, handler) is not handler:
                raise TypeError(f"{kind.__name__} has two handlers")
        return handler


judges: "Handlers[Move]" = Handlers("action")
"""`(state, seat, action, at)` gives the action's event, or raises `Refused`."""

decides: "Handlers[Event | None]" = Handlers("request", "notice")
"""`(state, request or notice, at)` gives its event, or None if there is nothing to change."""

evolves: "Handlers[State]" = Handlers("event")
"""`(state, event, at)` gives the next state."""
