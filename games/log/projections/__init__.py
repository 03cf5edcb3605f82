"""Projections: the tables that are made from the log, and that `piles rebuild` can make again.

The inline tables are written by the statement that commits a game's events. Every other
projection is registered by its app, and is given each result soon after it has been committed.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db.models import Model

from ..models import Call, Dispute, Game, Seat

if TYPE_CHECKING:
    from .results import GameResult

INLINE: dict[str, type[Model]] = {"games": Game, "seats": Seat, "calls": Call, "disputes": Dispute}
"""By their names in `derive.Rows`."""


@dataclass(frozen=True)
class Projection:
    name: str
    """Its checkpoint is stored under this name."""
    apply: Callable[["GameResult"], None]
    """Writes the rows for one result. Results come in the same order on every run.

    It runs in the transaction that moves the checkpoint, so each result takes effect once. It must
    write to Postgres alone. A game comes again when a ruling changes its result. Take the result
    from the argument: the inline tables may be ahead of it, or still catching up.
    """
    game_tables: tuple[type[Model], ...] = ()
    """Tables whose rows follow from one game alone, and have its `game_id`.

    A game's rows are deleted just before `apply`, so readers see them throughout a rebuild.
    """
    cumulative_tables: tuple[type[Model], ...] = ()
    """Tables whose rows depend on earlier results. They are emptied when it starts over."""
    version: int = 1
    """Raise it after changing `apply`, and the projection starts over in the background."""
    backlog_only: bool = False
    """Whether it stops after the results that there were when it last started over."""


REGISTERED: dict[str, Projection] = {}


def register(projection: Projection) -> None:
    """Call it from the app's `ready`."""
    if REGISTERED.setdefault(projection.name, projection) != projection:
        raise ValueError(f"Two projections are named {projection.name!r}.")


def game_tables() -> list[type[Model]]:
    """Every table whose rows each follow from one game."""
    return [*INLINE.values(), *(table for p in REGISTERED.values() for table in p.game_tables)]
