"""Who is ahead, and the order in which the seats finish."""

from .state import Seat, State


def leader(state: State) -> int | None:
    """The winner of a game that nobody has finished. A tie has none."""
    by_cards = state.ruleset.ranks_by_cards_in_place
    scores = {
        seat.number: seat.cards_in_place if by_cards else seat.sets
        for seat in state.seated()
        if not seat.stand_in
    }
    most = max(scores.values(), default=0)
    leaders = [number for number, score in scores.items() if score == most]
    return leaders[0] if most and len(leaders) == 1 else None


def places(state: State) -> dict[int, int]:
    """Each seat's place, from 1, after any ruling. Equals share one. A void game has no places."""
    ruling = state.overruling
    if state.result is None or state.dealt_at is None or (ruling and ruling.decision == "void"):
        return {}
    winner = state.winner

    def merit(seat: Seat) -> tuple[bool, bool, int]:
        return seat.number == winner, not (seat.left or seat.stand_in), seat.cards_in_place

    merits = {seat.number: merit(seat) for seat in state.seated()}
    return {
        number: 1 + sum(other > own for other in merits.values()) for number, own in merits.items()
    }
