"""What the rules say of a call, in sentences."""

from collections.abc import Iterator, Sequence

from django.utils.text import get_text_list

from games.rules.state import Call, State

from ..viewer.captions import SeatNames


def findings(state: State, call: Call, true_calls: Sequence[Call], seats: SeatNames) -> list[str]:
    """`true_calls` are the game's calls made with six sets face up, earliest first."""
    return [*_on_the_call(call, call in true_calls, seats), _on_the_game(state, true_calls, seats)]


def _on_the_call(call: Call, true: bool, seats: SeatNames) -> Iterator[str]:
    if true:
        yield "All six piles lay face up, and each is one set."
    elif call.mixed:
        places = get_text_list([str(place + 1) for place in call.mixed], "and")
        piles = f"Piles {places} are" if len(call.mixed) > 1 else f"Pile {places} is"
        yield f"{piles} mixed. With any card out of place, a call fails and play goes on."
    else:
        yield "The piles are sets, but a call needs all six face up, and they were not."

    if call.outcome == "too_late" and call.rival is not None:
        rival = seats[call.rival]
        yield f"It came {call.margin_ms} ms after {rival} called, so it was not checked."
    elif call.outcome == "upheld" and not true:
        yield "It stood because the other players let it pass."
    elif call.outcome == "rejected":
        yield "It was rightly rejected."


def _on_the_game(state: State, true_calls: Sequence[Call], seats: SeatNames) -> str:
    winning = state.result.call if state.result else None
    if not true_calls:
        if winning:
            return "Nobody made a true call, so nobody earned this win."
        return "Nobody made a true call, and the game did not end on one."
    first = true_calls[0]
    if first == winning:
        return f"{seats[first.seat]} made the first true call, and won by the rules."
    return f"{seats[first.seat]} made the first true call, but did not win at the table."
