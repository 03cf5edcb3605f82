"""What happens at a table without any person acting: timers, and bots' and stand-ins' moves."""

from random import Random

from ..rules.actions import AnyAction, CallPiles
from ..rules.commands import BotPlay, Tick
from ..rules.deal import shuffling
from ..rules.decide import clock, decide
from ..rules.decide.calls import yet_to_vote
from ..rules.events import Event
from ..rules.fairness import HELD_ACTIONS, hold_ms
from ..rules.state import Seat, State
from .knowledge import knowledge_of
from .pace import acts_at, wants_to_call
from .seeds import chooser
from .skills import skill_of
from .strategy import choose
from .votes import vote

TICK = Tick()


def due_at(state: State) -> int | None:
    """When `on_tick` will next give events."""
    timer, turn = clock.due_at(state), next_turn(state)
    if turn is None:
        return timer
    return turn[0] if timer is None else min(timer, turn[0])


def on_tick(state: State, at: int, rng: Random) -> list[Event]:
    """The clock's events if any are due, or else those of the bot that has waited longest."""
    dealer = shuffling(rng)
    if events := decide(state, TICK, at, dealer):
        return events
    turn = next_turn(state)
    if turn is None or at < turn[0]:
        return []
    seat = turn[1]
    action = action_of(state, seat, at, chooser(state, seat, rng))
    held = hold_ms(state, seat) if type(action) in HELD_ACTIONS else 0
    return decide(state, BotPlay(seat.number, action, held), at, dealer)


def next_turn(state: State) -> tuple[int, Seat] | None:
    """When a bot or a stand-in next acts, and at which seat."""
    first = None
    for seat in state.seats:
        if seat and (seat.bot or seat.stand_in):
            when = acts_at(state, seat)
            if when is not None and (first is None or when < first[0]):
                first = when, seat
    return first


def action_of(state: State, seat: Seat, at: int, rng: Random) -> AnyAction:
    if state.phase == "playing":
        return choose(knowledge_of(state, seat, at), rng)
    if wants_to_call(state, seat):
        return CallPiles()
    call = state.open_calls[0]
    # Among bots alone, the last voter never errs, so that no false call ends their game.
    last_word = not any(state.people()) and len(yet_to_vote(state, call)) == 1
    return vote(call.piles, skill_of(seat).fooled and not last_word, rng)
