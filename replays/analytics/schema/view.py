"""How a view is described, and how it is kept from showing a live game.

A filter in a view is not enough. Postgres may test an analyst's own condition first, and a failed
cast then prints a live card. Even under `security_barrier`, a plain comparison is pushed down to
the table, where EXPLAIN ANALYZE counts its matches. So:

- `analytics.games` is a security barrier, and a live game's id is null in it before any condition
  can see it, because the id is all that it takes to join a table.
- Every other view starts from `analytics.games`, and reads its rows through `rows_of`, which no
  condition can enter. Those views are not barriers, so that `game_id IN (...)` can narrow them.
"""

from dataclasses import dataclass
from typing import NamedTuple

from psycopg import sql

from games.rules.options import MAX_PLAYERS

FINISHED_ID = "CASE WHEN ended_at IS NOT NULL THEN id END"
"""The index `game_finished_id` is on this very expression."""


class Column(NamedTuple):
    name: str
    expression: str
    comment: str


@dataclass(frozen=True)
class View:
    name: str
    comment: str
    source: str
    columns: tuple[Column, ...]
    order: str
    """The order of one game's rows."""
    time: str | None = None
    """The column that `since` and `until` test. Without one, they test the game's end."""
    players: tuple[str, ...] = ()
    """The columns that the player filter tests. Without any, it keeps all of the player's games."""
    ready: str | None = None
    """Where rows are written after a game's end: the test that game `g` has them.

    An export leaves other games for later, or its bookmark would pass them by.
    """
    barrier: bool = False
    follows_log: bool = True
    """Whether its rows change only with an event, which is how a bookmark finds them."""

    def creation(self) -> list[str]:
        view = f"analytics.{self.name}"
        options = "WITH (security_barrier)" if self.barrier else ""
        columns = ", ".join(f'{column.expression} AS "{column.name}"' for column in self.columns)
        return [
            f"CREATE OR REPLACE VIEW {view} {options} AS SELECT {columns} FROM {self.source}",
            f"COMMENT ON VIEW {view} IS {sql.quote(self.comment)}",
            *(
                f'COMMENT ON COLUMN {view}."{c.name}" IS {sql.quote(c.comment)}'
                for c in self.columns
            ),
        ]


def rows_of(table: str, columns: str, rest: str = "") -> str:
    """Each finished game `g`, with its rows `r`. The OFFSET is what keeps conditions out."""
    return f"""analytics.games g, LATERAL (
        SELECT {columns} FROM {table} WHERE game_id = g.game_id {rest} OFFSET 0
    ) r"""


def _by_seat(column: str) -> str:
    """An array, worked out once a game. Seat N is at N + 1."""
    return f"""ARRAY(
        SELECT (SELECT {column} FROM games_seat WHERE game_id = g.game_id AND number = each.seat)
        FROM generate_series(0, {MAX_PLAYERS - 1}) each (seat)
    )"""


PLAYERS = f"{_by_seat('player_id::text')} AS players"
BOTS = f"{_by_seat('bot')} AS bots"

GAME_ID = Column("game_id", "g.game_id", "The game.")
SIMULATED = Column("simulated", "g.simulated", "Whether `piles simulate` made the game.")


def player(seat: str = "r.seat", name: str = "player") -> Column:
    return Column(name, f"r.players[{seat} + 1]", "That seat's pseudonym. Null for a bot.")
