"""Which names a viewer gets for the people of a game. Nothing else decides this."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from ..rules.state import State
from .seat_names import Names

Role = Literal["player", "moderator", "invited", "onlooker"]
"""Someone with a seat in the game is its player, whatever else they are. The rest of its party,
if it has one, are invited."""


@dataclass(slots=True)
class Roster:
    """Both names of some people, by pseudonym. An erased account has neither."""

    typed: dict[str, str] = field(default_factory=dict)
    nicknames: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, rows: Iterable[tuple[str, str, str]]) -> "Roster":
        """From rows of a pseudonym, a typed name and a nickname."""
        roster = cls()
        for player, typed, nickname in rows:
            roster.typed[player], roster.nicknames[player] = typed, nickname
        return roster

    def copy_from(self, other: "Roster", player: str) -> bool:
        """Takes over one person's names, and says whether they have changed."""
        old = self.typed.get(player), self.nicknames.get(player)
        new = other.typed.get(player, ""), other.nicknames.get(player, "")
        self.typed[player], self.nicknames[player] = new
        return new != old


def names_shown(
    roster: Roster, role: Role, *, among_strangers: bool, hosted: bool, ended: bool
) -> Names:
    """Typed names are for moderators, and for people who were invited."""
    if role == "moderator" and ended:
        return roster.typed
    if among_strangers:
        return roster.nicknames
    if role in ("player", "invited"):
        return roster.typed
    if ended:  # Analysts have the link of every finished game, so it no longer shows an invitation.
        return {}
    # A host gives the link to friends. The server, at a party's table, gives it to anyone watching.
    return roster.typed if hosted else roster.nicknames


def names_for(state: State, seat: int | str | None, roster: Roster, invited: bool = False) -> Names:
    """For a socket. Those without a seat share one message, so a moderator is an onlooker here.

    Only a snapshot is one viewer's own. That is enough for the invited: no event names a new
    person at a party's table.
    """
    return names_shown(
        roster,
        "player" if seat is not None else "invited" if invited else "onlooker",
        among_strangers=state.among_strangers,
        hosted=state.origin is None,
        ended=state.result is not None,
    )
