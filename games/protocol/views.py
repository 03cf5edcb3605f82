"""What each viewer may see. A view lists what is shown: nothing gets in by default."""

from collections.abc import Mapping
from typing import Any, Final, Literal

from msgspec.structs import asdict

from ..rules.cards import PILES_EACH, Card
from ..rules.decide.clock import phase_ends_at, stalemate_at
from ..rules.places import places
from ..rules.state import Seat, State

OPEN_CARDS: Final = "open"
Viewer = int | Literal["open"] | None
"""A seat's number, None for a spectator, or `OPEN_CARDS` in the replay of a finished game."""

Names = Mapping[str, str]
"""By pseudonym. A seat whose name is not given goes by its number."""

View = dict[str, Any]

CARDS_SHOWING = frozenset({"playing", "verifying", "finished"})


def view(state: State, viewer: Viewer, names: Names) -> View:
    """The table as the viewer sees it. What does not apply is left out rather than null."""
    you = state.seats[viewer] if isinstance(viewer, int) else None
    open_cards = viewer == OPEN_CARDS
    showing = open_cards or state.phase in CARDS_SHOWING
    placed = places(state)
    return _present(
        phase=state.phase,
        you=you and you.number,
        host=state.host,
        options=asdict(state.options),
        deadline=phase_ends_at(state),
        stalemate=stalemate_at(state),
        removed=_removed(state, names) if you and you.number == state.host else None,
        slots=state.slots,
        centre=list(state.centre) if showing else [None] * len(state.centre),
        seats={
            str(seat.number): _seat(seat, names, showing, open_cards)
            | _present(
                place=placed.get(seat.number),
                cards_in_place=seat.cards_in_place if state.result and seat.piles else None,
            )
            for seat in state.seated()
        },
        hand=list(you.hand) if you and you.hand and showing else None,
        call=_call(state),
        winner=state.winner,
        result=_result(state),
    )


def names_for(state: State, viewer: Viewer, names: Names) -> Names:
    """The names that a socket may be sent: once a game is over, only its players get them."""
    return {} if state.result and viewer is None else names


def name_of(seat: Seat, names: Names) -> str:
    return seat_name(seat.number, seat.player, names)


def seat_name(number: int, player: str | None, names: Names) -> str:
    if player is None:
        return f"Bot {number + 1}"
    return names.get(player) or f"Player {number + 1}"


def face_up_piles(seat: Seat) -> list[list[Card] | None]:
    return [list(pile) if up else None for pile, up in zip(seat.piles, seat.face_up, strict=False)]


def _seat(seat: Seat, names: Names, showing: bool, open_cards: bool) -> View:
    piles: list[list[Card] | None]
    if not (seat.piles and showing):
        piles = [None] * PILES_EACH
    else:
        piles = [list(pile) for pile in seat.piles] if open_cards else face_up_piles(seat)
    return _present(
        name=name_of(seat, names),
        bot=seat.bot,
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
        rematch=seat.wants_rematch or None,
    )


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
    )


def _present(**fields: Any) -> View:
    return {key: value for key, value in fields.items() if value is not None}
