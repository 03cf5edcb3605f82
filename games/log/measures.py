"""The measures that more than one page, view or report shows. Each is defined here and only here.

Those in SQL read the columns of `games_game` or `analytics.games`, which have the same names.
"""

from ..rules import events as e
from ..rules.disputes.state import Case, Dispute
from ..rules.state import State

HAS_LENGTH = "ending = 'call'"
"""Only a game that was played out has a length. Any other ran until a timer ended it."""

MEDIAN_LENGTH_MS = "percentile_cont(0.5) WITHIN GROUP (ORDER BY duration_ms)"
"""Of the games that pass `HAS_LENGTH`."""

KNOWN_DEALS = ("retry", "position", "dare", "daily")
"""The origins whose cards were not shuffled for that game alone."""


def is_fresh_deal(state: State) -> bool:
    """Statistics about deals and about how people play keep to these games."""
    is_known = state.origin is not None and state.origin.kind in KNOWN_DEALS
    is_eased = state.options.few_look_alikes or any(seat.help for seat in state.seated())
    return not (is_known or is_eased)


def clock_ms(state: State) -> int:
    """What the game's clock shows. It runs only during play."""
    stopped_at = state.at if state.phase == "playing" else state.phase_at
    return 0 if state.dealt_at is None else stopped_at - state.clock_zero


def reaction_ms(event: e.Event) -> int | None:
    """For a take: the time from the card's showing on the player's screen to their press."""
    if not isinstance(event, e.CardTaken) or event.reaction_ms is None:
        return None
    return max(0, event.reaction_ms - event.rtt_ms - event.hold_ms)


def reaction_ms_in_sql(data: str) -> str:
    """The same from an event's JSON, for the view over the log. A test holds the two together."""
    lag = " - ".join(f"coalesce(({data} ->> '{name}')::int, 0)" for name in ("rtt_ms", "hold_ms"))
    face_up = f"({data} ->> 'reaction_ms')::int"
    return f"CASE WHEN {face_up} IS NOT NULL THEN greatest(0, {face_up} - {lag}) END"


def changed_by_ruling(state: State) -> bool:
    """Whether a ruling in force voids the game, or gives it to a seat that did not win it."""
    result, ruling = state.result, state.overruling
    return bool(result and ruling and (ruling.decision == "void" or ruling.winner != result.winner))


def dispute_won(state: State, case: Case, dispute: Dispute) -> bool | None:
    """Whether its latest ruling changed the result in its opener's favour. None before a ruling.

    That is an award to the opener or a void, in a game that the opener had not won at the table.
    """
    if not case.rulings or not state.result:
        return None
    ruling = case.rulings[-1]
    favours = ruling.decision == "void" or ruling.winner == dispute.seat
    return favours and state.result.winner != dispute.seat
