"""What each viewer is shown of a party: the same for the API, the socket and the pages."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict

from . import presence, standings
from .log import Head, code_of
from .names import PartyNames
from .rules.points import Total, ranks
from .tables import Phases

LEADERS = 5
"""Of the standings, a phone is sent these and its own line, so that 200 phones cost little."""

TABLES_TO_WATCH = 6

View = dict[str, Any]


@dataclass
class Overview:
    head: Head
    phases: Phases
    totals: Mapping[str, Total]
    present: set[str]
    names: PartyNames

    @classmethod
    def of(cls, head: Head, phases: Phases) -> "Overview":
        names = PartyNames(head.state)
        return cls(head, phases, standings.totals(head), presence.present(head.party), names)

    def view(self, player: str | None, *, brief: bool = False) -> View:
        state = self.head.state
        member, typed = state.member_of(player), self.names.are_typed_for(player)
        lines, tables = self._lists[typed]
        game = state.rounds[-1].game_of(player) if state.rounds and player in lines else None
        game = game if game in self.phases else None  # A phone must not arrive before its table.
        playing = game is not None and self.phases[game] != "finished"
        listed = list(lines.values())
        if brief:
            listed = listed[:LEADERS] if state.rounds else []
            running = [] if playing else [table for table in tables if not table["finished"]]
            tables = running[:TABLES_TO_WATCH]
        view = {
            **self._shared,
            "organiser": player == state.organiser,
            "you": lines.get(player or ""),
            "removed": bool(member and member.removed),
            "game": game,
            "playing": playing,
            "standings": listed,
            "tables": tables,
        }
        if player == state.organiser and not brief:
            names = self.names.shown(typed)
            view["removed_members"] = [
                {"member": each.number, "name": names[each.player]}
                for each in state.joined
                if each.removed
            ]
        return view

    @cached_property
    def _shared(self) -> View:
        state = self.head.state
        return {
            "id": self.head.party,
            "code": code_of(self.head.party),
            "seq": state.seq,
            "phase": state.phase,
            "round": len(state.rounds),
            "options": asdict(state.options),
            "members": len(self.totals),
        }

    @cached_property
    def _lists(self) -> dict[bool, tuple[dict[str, View], list[View]]]:
        """The standings and the tables, with typed names and without."""
        named = {typed: self.names.shown(typed) for typed in (True, False)}
        return {typed: (self._lines(names), self._tables(names)) for typed, names in named.items()}

    def _lines(self, names: Mapping[str, str]) -> dict[str, View]:
        state = self.head.state
        members = {member.player: member for member in state.joined}
        return {
            player: {
                "member": members[player].number,
                "name": names[player],
                "rank": rank,
                **self.totals[player]._asdict(),
                "present": player in self.present,
                "help": to_builtins(members[player].help),
                "most_help": to_builtins(state.most_help(members[player])),
            }
            for player, rank in ranks(self.totals).items()
        }

    def _tables(self, names: Mapping[str, str]) -> list[View]:
        rounds = self.head.state.rounds
        return [
            {
                "number": number,
                "game": table.game,
                "names": [names[player] for player in table.players if player in self.totals],
                "finished": self.phases[table.game] == "finished",
            }
            for number, table in enumerate(rounds[-1].tables if rounds else (), 1)
            if table.game in self.phases
        ]
