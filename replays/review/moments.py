"""The moments that a review can point to, and which of them mattered most."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from games.rules.cards import Card, Pile
from games.rules.timing import SECOND

Kind = Literal["missed_card", "gift", "standoff", "face_down", "look_alike", "lost_race"]

MOST_SHOWN = 3

SHORTEST: dict[Kind, int] = {
    "missed_card": 4 * SECOND,
    "standoff": 30 * SECOND,
    "face_down": 5 * SECOND,
}
"""Anything briefer is ordinary play."""


class KeyMoment(Struct, frozen=True, gc=False):
    """Something that began at the event `seq`, when the game's clock showed `clock_ms`.

    - `missed_card`: `card` lay in the centre for `ms`, and would have made a set of `cards`.
      `rival` took it, if anyone else did.
    - `gift`: the discard `card` finished the set `cards` for `rival`, who had been seen to take
      another of them. It was their sixth if `decisive`.
    - `standoff`: the seat kept `cards` together for `ms`, while `rival` kept the other two.
    - `face_down`: the set `cards` lay face down for `ms`, and to the end if `decisive`.
    - `look_alike`: `card` was turned up with `cards`, which it only resembles.
    - `lost_race`: `rival` took `card`, which matched `cards`, `ms` sooner.
    """

    kind: Kind
    seq: int
    clock_ms: int
    cards: Pile
    card: Card | None = None
    ms: int = 0
    rival: int | None = None
    decisive: bool = False


def weight(moment: KeyMoment) -> float:
    """Roughly the seconds that it cost. A player does other things while one pile waits."""
    seconds = moment.ms / SECOND
    match moment.kind:
        case "missed_card":
            return seconds + (0 if moment.rival is None else 20)
        case "gift":
            return 60 if moment.decisive else 10
        case "standoff":
            return seconds / 4
        case "face_down":
            return seconds / 4 + (15 if moment.decisive else 0)
        case "look_alike":
            return 45
        case "lost_race":
            return 2 * len(moment.cards) ** 2


def most_telling(moments: Iterable[KeyMoment]) -> list[KeyMoment]:
    """The weightiest few, no two of one kind, in the order of play."""
    chosen: dict[Kind, KeyMoment] = {}
    for moment in sorted(moments, key=weight, reverse=True):
        if len(chosen) < MOST_SHOWN:
            chosen.setdefault(moment.kind, moment)
    return sorted(chosen.values(), key=lambda moment: moment.seq)
