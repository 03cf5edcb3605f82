"""Whether an event may join a party's log.

A party's command is simply the event that it asks for, so `piles verify` can decide each again.
"""

from ...rules.options import MAX_PLAYERS
from ...rules.refusals import Refused
from . import events as e
from .events import MAX_MEMBERS
from .state import Member, State

MAX_EVENTS = 5000
"""Far more than people can cause. Without it, a script could make a party too long to load."""


def decide(state: State, asked: e.Event) -> list[e.Event]:
    """The event, or none if what it asks for is so already. Raises `Refused`."""
    if not _is_news(state, asked):
        return []
    if state.seq >= MAX_EVENTS and not isinstance(asked, e.PartyEnded | e.RoundFinished):
        raise Refused("party_too_long")
    return [asked]


def check_organiser(state: State, player: str) -> None:
    if player != state.organiser:
        raise Refused("not_organiser")


def _is_news(state: State, asked: e.Event) -> bool:
    if isinstance(asked, e.PartyCreated):
        return not state.seq
    if not state.seq:
        raise Refused("no_such_party")
    round = state.open_round
    if isinstance(asked, e.Act) and not isinstance(asked, e.MemberJoined):
        check_organiser(state, asked.by)
    match asked:
        case e.MemberJoined():
            return _may_join(state, asked.by)
        case e.OptionsChanged():
            return _may_change(state, asked.options)
        case e.MemberRemoved() | e.MemberReadmitted():
            return _may_move(state, asked.member, out=isinstance(asked, e.MemberRemoved))
        case e.HelpChanged():
            return _member(state, asked.member).help != asked.help
        case e.RoundSeated():
            return _may_seat(state, asked)
        case e.RoundPaused():
            return round is not None and round.status == "playing"
        case e.RoundResumed():
            return round is not None and round.status == "paused"
        case e.RoundStopped():
            return round is not None and round.status != "stopping"
        case e.RoundFinished():
            return round is not None and round.number == asked.round
        case e.PartyEnded():
            return not state.ended
    raise TypeError(f"nothing decides {asked.kind}")


def _may_join(state: State, player: str) -> bool:
    if member := state.member_of(player):
        if member.removed:
            raise Refused("removed_from_party")
        return False
    if state.ended:
        raise Refused("party_over")
    if state.options.locked and player != state.organiser:
        raise Refused("party_locked")
    _check_room(state)
    return True


def _may_change(state: State, options: e.PartyOptions) -> bool:
    if options.rounds != state.options.rounds and options.rounds:
        to_come = 0 if state.open_round else 1
        if options.rounds < len(state.rounds) + to_come:
            raise Refused("rounds_played")
    return options != state.options


def _member(state: State, number: int) -> Member:
    if not 1 <= number <= len(state.joined):
        raise Refused("no_such_member")
    return state.joined[number - 1]


def _may_move(state: State, number: int, *, out: bool) -> bool:
    if _member(state, number).removed == out:
        return False
    if not out:
        _check_room(state)
    return True


def _check_room(state: State) -> None:
    if sum(1 for _ in state.members()) >= MAX_MEMBERS:
        raise Refused("party_full")


def _may_seat(state: State, asked: e.RoundSeated) -> bool:
    """A second press finds a round under way, and changes nothing."""
    if state.ended:
        raise Refused("party_over")
    if state.open_round or asked.round <= len(state.rounds):
        return False
    if not asked.tables:
        raise Refused("nobody_here")
    seated = [player for table in asked.tables for player in table.players]
    sizes = [len(table.players) for table in asked.tables]
    games = [table.game for round in state.rounds for table in round.tables]
    games += [table.game for table in asked.tables]
    if not (
        asked.round == len(state.rounds) + 1
        and len(set(seated)) == len(seated)
        and set(seated) <= {member.player for member in state.members()}
        and max(1, max(sizes) - 1) <= min(sizes) <= max(sizes) <= MAX_PLAYERS
        and len(set(games)) == len(games)
    ):
        raise Refused("bad_seating")
    return True
