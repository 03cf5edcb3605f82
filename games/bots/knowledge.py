"""What a seat has seen. This is all that a strategy is given."""

from msgspec import Struct

from ..rules.cards import Card, Pile
from ..rules.fairness import hold_ms
from ..rules.state import Seat, State
from .seeds import seed_of
from .skills import Skill, skill_of


class Knowledge(Struct, frozen=True, gc=False):
    skill: Skill
    seed: int
    moves: int
    false_calls: int
    piles: list[Pile | None]
    """None for a pile that it has yet to look at."""
    face_up: tuple[bool, ...]
    holding: int | None
    discarded: Card | None
    centre: list[Card]
    """As it was a moment ago."""


def knowledge_of(state: State, seat: Seat, at: int) -> Knowledge:
    skill = skill_of(seat)
    return Knowledge(
        skill,
        seed_of(state, seat),
        seat.moves,
        seat.false_calls,
        [pile if seen else None for pile, seen in zip(seat.piles, seat.seen, strict=True)],
        seat.face_up,
        seat.holding,
        seat.discarded,
        _centre(state, seat, at - skill.reaction_ms - hold_ms(state, seat)),
    )


def _centre(state: State, seat: Seat, then: int) -> list[Card]:
    """The centre at an earlier time: without newer cards, and with those that rivals took since."""
    cards = [
        card
        for card, landed_at in zip(state.centre, state.landed_at, strict=False)
        if card and landed_at <= then
    ]
    for grab in state.grabs:
        if grab.at <= then:
            break
        if grab.landed_at <= then and grab.seat != seat.number:
            cards.append(grab.card)
    return cards
