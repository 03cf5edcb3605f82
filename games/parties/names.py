"""What a party's members are called."""

from collections import Counter
from functools import lru_cache

from ..accounts.naming import roster_of
from ..protocol.seat_names import NAMELESS, NAMESAKE, look
from .rules.state import State

_look = lru_cache(maxsize=4096)(look)  # Every reading of a party asks again.


class PartyNames:
    def __init__(self, state: State) -> None:
        self._state = state
        self._insiders = {state.organiser, *(member.player for member in state.members())}
        self._roster = roster_of(member.player for member in state.joined)

    def are_typed_for(self, viewer: str | None) -> bool:
        return viewer in self._insiders and not self._state.options.nicknames

    def shown(self, typed: bool) -> dict[str, str]:
        """By pseudonym. The second Sam to join is "Sam (2)", and an erased account has a number."""
        names = self._roster.typed if typed else self._roster.nicknames
        uses: Counter[str] = Counter()
        shown = {}
        for member in self._state.joined:
            name = names.get(member.player) or NAMELESS.format(number=member.number)
            shown[member.player] = name
            while number := uses[key := _look(shown[member.player])]:
                uses[key] += 1
                shown[member.player] = NAMESAKE.format(name=shown[member.player], number=number + 1)
            uses[key] = 1
        return shown
