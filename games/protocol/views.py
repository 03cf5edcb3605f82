"""What each viewer may see. A view lists what is shown: nothing gets in by default."""

from collections.abc import Mapping
from typing import Any, Final, Literal

from msgspec.structs import asdict

from ..rules.cards import PILES_EACH, Card
from ..rules.decide.clock import phase_ends_at, stalemate_at
from ..rules.places import places
from ..rules.state import Seat, State
from .seat_names import Names as Names
from .seat_names import seat_names

OPEN_CARDS: Final = "open"
Viewer = int | Literal["open"] | None
"""A seat's number, None for a spectator, or `OPEN_CARDS` in the replay of a finished game."""

View = dict[str, Any]

CARDS_SHOWING = frozenset({"playing", "verifying", "finished"})


def view(state: State, viewer: Viewer, names: Names) -> View:
    """The table as the viewer sees it. What does not apply is left out rather than null."""
    you = state.seats[viewer] if isinstance(viewer, int) else None
    open_cards = viewer == OPEN_CARDS
    showing = open_cards or state.phase in CARDS_SHOWING
    placed, called = places(state), names_at(state, names)
    return _present(
        phase=state.phase,
        you=you and you.number,
        host=state.host,
        options=asdict(state.options),
        among_strangers=state.among_strangers or None,
        origin=state.origin and state.origin.kind,
        source=state.origin.source if state.origin and you else None,
        deadline=phase_ends_at(state),
        stalemate=stalemate_at(state),
        stopped_clock=_stopped_clock(state),
        paused_by=state.paused_by if state.phase == "paused" else None,
        removed=_removed(state, names) if you and you.number == state.host else None,
        slots=state.slots,
        centre=list(state.centre) if showing else [None] * len(state.centre),
        seats={
            str(seat.number): _seat(seat, called[seat.number], showing, open_cards)
            | _present(
                place=placed.get(seat.number),
                cards_in_place=seat.cards_in_place if state.result and seat.piles else None,
            )
            for seat in state.seated()
        },
        hand=list(you.hand) if you and you.hand and showing else None,
        own_piles=list(map(list, you.piles))
        if you and you.help and you.help.sees_piles and showing
        else None,
        call=_call(state),
        winner=state.winner,
        result=_result(state),
    )


def names_at(state: State, names: Names) -> Mapping[int, str]:
    """What each seat is called."""
    return seat_names({seat.number: seat.player for seat in state.seated()}, names)


def face_up_piles(seat: Seat) -> list[list[Card] | None]:
    return [list(pile) if up else None for pile, up in zip(seat.piles, seat.face_up, strict=False)]


def _seat(seat: Seat, name: str, showing: bool, open_cards: bool) -> View:
    piles: list[list[Card] | None]
    if not (seat.piles and showing):
        piles = [None] * PILES_EACH
    else:
        piles = [list(pile) for pile in seat.piles] if open_cards else face_up_piles(seat)
    return _present(
        name=name,
        bot=seat.bot,
        script=seat.script or None,
        help=asdict(seat.help) if seat.help else None,
        ready=seat.ready,
        connected=bool(seat.bot or seat.socket),
        holding=seat.holding,
        piles=piles,
        face_up=list(seat.face_up) if open_cards else None,
        idle=seat.warned or None,
        left=seat.left or None,
        stand_in=seat.stand_in or None,
        helped=seat.helped or None,
        false_calls=seat.false_calls or None,
        rematch=seat.rematch is not None or None,
    )


def _stopped_clock(state: State) -> View | None:
    """Where the game's clock stands during a countdown, a check or a pause."""
    if state.phase not in ("countdown", "verifying", "paused"):
        return None
    played_ms, stalemate = state.phase_at - state.clock_zero, stalemate_at(state)
    left_ms = state.ruleset.time_limit - played_ms
    return {
        "played_ms": played_ms,
        "left_ms": min(left_ms, stalemate - state.phase_at) if stalemate else left_ms,
    }


def _removed(state: State, names: Names) -> list[View] | None:
    """Whom the host could let back in. An erased account has no name, and cannot come back."""
    if state.phase != "lobby":
        return None
    named = ((removal.seq, names.get(removal.player)) for removal in state.removals)
    return [{"removal": seq, "name": name} for seq, name in named if name] or None


def _call(state: State) -> View | None:
    if state.phase != "verifying":
        return None
    call, *waiting = state.open_calls
    return {
        "seq": call.seq,
        "seat": call.seat,
        "automatic": call.automatic,
        "votes": [_present(seat=vote.seat, challenged=vote.challenged) for vote in call.votes],
        "waiting": [each.seat for each in waiting],
    }


def _result(state: State) -> View | None:
    if state.result is None:
        return None
    ruling = state.overruling
    return _present(
        ending=state.result.ending,
        seq=state.result.seq,
        duration_ms=state.result.duration_ms,
        original_winner=state.result.winner,
        ruling=ruling and ruling.decision,
        time_called=(state.time_called and state.result.ending == "time_limit") or None,
    )


def _present(**fields: Any) -> View:
    return {key: value for key, value in fields.items() if value is not None}
