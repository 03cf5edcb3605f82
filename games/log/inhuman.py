"""Reactions and a pace beyond any person's, as a game's events show them. No I/O."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Literal

from ..rules import events as e
from ..rules.timing import SECOND
from .measures import reaction_ms

QUICKEST_HUMAN = 150
"""Milliseconds. Nobody sees a new card, chooses it and presses it in less."""

# A finger that was already on its way can hit a card as it lands, so a few such takes are luck.
LUCKY_TAKES = 3
LUCKY_SHARE = 0.1

BURST_MOVES = 30
BURST_MS = 6 * SECOND

CARD_MOVES = (e.PilePickedUp, e.CardDiscarded, e.CardTaken, e.PilePutDown, e.PileTurnedUp)

Sign = Literal["reactions", "pace"]
Timed = tuple[int, e.Event]
"""An event, with its time in milliseconds."""


def is_inhuman(event: e.Event) -> bool:
    """Whether it is a take that came too soon to be a reaction."""
    ms = reaction_ms(event)
    return ms is not None and ms < QUICKEST_HUMAN and not getattr(event, "by", None)


def inhuman_seats(events: Iterable[Timed]) -> dict[int, tuple[Sign, ...]]:
    """The seats whose own moves no person could have made, each with what shows it."""
    moves: dict[int, list[Timed]] = defaultdict(list)
    for at, event in events:
        if isinstance(event, CARD_MOVES) and not event.by:
            moves[event.seat].append((at, event))
    found = {
        seat: tuple(sign for sign, shows in _TESTS.items() if shows(own))
        for seat, own in moves.items()
    }
    return {seat: signs for seat, signs in found.items() if signs}


def _reacts_too_soon(moves: list[Timed]) -> bool:
    takes = [event for _, event in moves if reaction_ms(event) is not None]
    return sum(map(is_inhuman, takes)) > max(LUCKY_TAKES, LUCKY_SHARE * len(takes))


def _plays_too_fast(moves: list[Timed]) -> bool:
    """The burst must end in a set, because a child who drums on the keys is as fast."""
    return any(
        at - began < BURST_MS and isinstance(event, e.PileTurnedUp) and event.is_set
        for (began, _), (at, event) in zip(moves, moves[BURST_MOVES:], strict=False)
    )


_TESTS: dict[Sign, Callable[[list[Timed]], bool]] = {
    "reactions": _reacts_too_soon,
    "pace": _plays_too_fast,
}
