"""A table's race, for the big screen.

The players can see that screen. So it gets only what they are all shown anyway: the sets that lie
face up. Cards in place would tell them about hidden piles, and wait for the end.
"""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict

from ..rules.decide.clock import phase_ends_at
from ..rules.state import State as Game


def race_at(number: int, game: Game, members: Mapping[str | None, int]) -> dict[str, Any]:
    call = next(iter(game.open_calls or game.calls[-1:]), None)
    return {
        "number": number,
        "phase": game.phase,
        "ends_at": phase_ends_at(game) if game.phase == "playing" else None,
        "seats": [
            {
                "member": members.get(seat.player),
                "sets": seat.sets,
                "help": asdict(seat.help) if seat.help else None,
                "cards_in_place": seat.cards_in_place if game.result else None,
            }
            for seat in game.seated()
        ],
        "call": call and {"seq": call.seq, "seat": call.seat, "outcome": call.outcome},
        "winner": game.winner,
    }
