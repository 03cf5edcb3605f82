"""`evolve` folds one event into a state. It judges nothing: the event has happened."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from .. import events as e
from ..state import State
from . import calls, disputes, lobby, moves, phases, presence
from .seats import acted

REMEMBERED_REQUESTS = 64

EVOLVERS: dict[type[e.Event], Callable[[State, Any, int], State]] = {
    e.GameCreated: lobby.game_created,
    e.PlayerJoined: lobby.player_joined,
    e.BotAdded: lobby.bot_added,
    e.SeatRemoved: lobby.seat_removed,
    e.PlayerReadmitted: lobby.player_readmitted,
    e.OptionsChanged: lobby.options_changed,
    e.PlayerReady: lobby.player_ready,
    e.CardsDealt: lobby.cards_dealt,
    e.RematchOffered: lobby.rematch_offered,
    e.PilePickedUp: moves.pile_picked_up,
    e.CardDiscarded: moves.card_discarded,
    e.CardTaken: moves.card_taken,
    e.PilePutDown: moves.pile_put_down,
    e.PileTurnedUp: moves.pile_turned_up,
    e.PilesRearranged: moves.piles_rearranged,
    e.ActionRefused: calls.action_refused,
    e.PilesCalled: calls.piles_called,
    e.CallConfirmed: calls.vote_cast,
    e.CallChallenged: calls.vote_cast,
    e.CallUpheld: calls.call_upheld,
    e.CallRejected: calls.call_rejected,
    e.PlayStarted: lambda state, _, at: phases.enter(state, "playing", at),
    e.GamePaused: lambda state, event, at: phases.enter(acted(state, event, at), "paused", at),
    e.GameResumed: lambda state, event, at: phases.enter(acted(state, event, at), "countdown", at),
    e.PauseExpired: lambda state, _, at: phases.enter(state, "countdown", at),
    e.StalemateWarned: lambda state, _, at: replace(state, stalemate_warned_at=at),
    e.StalemateAverted: lambda state, _, at: replace(state, stalemate_warned_at=None),
    e.GameEnded: lambda state, event, at: phases.finish(state, event.ending, event.winner, at),
    e.OutageNoted: phases.outage_noted,
    e.PlayerConnected: presence.player_connected,
    e.PlayerDisconnected: presence.player_disconnected,
    e.PlayerLeft: presence.player_left,
    e.LinkMeasured: presence.link_measured,
    e.IdleWarned: presence.idle_warned,
    e.StandInStarted: presence.stand_in_started,
    e.PlayerReturned: presence.player_returned,
    e.HostChanged: presence.host_changed,
    e.DisputeOpened: disputes.dispute_opened,
    e.DisputeClaimed: disputes.dispute_claimed,
    e.DisputeReleased: disputes.dispute_released,
    e.DisputeRuled: disputes.dispute_ruled,
    e.RulingAppealed: disputes.ruling_appealed,
}


def evolve(state: State, event: e.Event, at: int) -> State:
    state = replace(state, seq=state.seq + 1, at=at)
    if isinstance(event, e.Answer):
        state = replace(
            state,
            requests=(event.request, *state.requests[: REMEMBERED_REQUESTS - 1]),
            phase_at=at if state.phase == "lobby" else state.phase_at,
        )
    return EVOLVERS[type(event)](state, event, at)
