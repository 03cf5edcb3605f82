"""A party at one moment: only ever a fold of its events."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...rules.options import Help
from . import events as e
from .events import MAX_ROUNDS, PartyOptions, Table

Status = Literal["playing", "paused", "stopping", "finished"]
Phase = Literal["lobby", "playing", "paused", "between", "ended"]


class Member(Struct, frozen=True):
    number: int
    """From 1, in the order of joining. It is what a page knows a member by."""
    player: str
    removed: bool = False
    help: Help | None = None


class Round(Struct, frozen=True):
    number: int
    tables: tuple[Table, ...]
    options: PartyOptions
    helps: dict[str, Help]
    """By pseudonym. These and the options are as they were at the seating."""
    status: Status = "playing"
    was_paused: bool = False

    @property
    def is_open(self) -> bool:
        return self.status != "finished"

    def game_of(self, player: str | None) -> str | None:
        return next((table.game for table in self.tables if player in table.players), None)


class State(Struct, frozen=True):
    seq: int = 0
    organiser: str = ""
    options: PartyOptions = PartyOptions()
    joined: tuple[Member, ...] = ()
    """Everyone who ever joined, by number."""
    rounds: tuple[Round, ...] = ()
    ended: bool = False

    def members(self) -> Iterator[Member]:
        return (member for member in self.joined if not member.removed)

    def member_of(self, player: str | None) -> Member | None:
        """Removed or not."""
        return next((member for member in self.joined if member.player == player), None)

    def helps_of(self, player: str) -> list[Help | None]:
        """By round. There is none in a round that they sat out."""
        return [round.helps.get(player) for round in self.rounds]

    def most_help(self, member: Member) -> Help | None:
        """Of each kind, in any round, or in the one to come."""
        to_come = None if self.ended else member.help
        helps = [each for each in (*self.helps_of(member.player), to_come) if each]
        if not helps:
            return None
        return Help(max(each.head_start for each in helps), any(each.sees_piles for each in helps))

    @property
    def open_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds and self.rounds[-1].is_open else None

    @property
    def phase(self) -> Phase:
        if round := self.open_round:
            return "paused" if round.status == "paused" else "playing"
        return "ended" if self.ended else "between" if self.rounds else "lobby"


def evolve(state: State, event: e.Event) -> State:
    return replace(_changed(state, event), seq=state.seq + 1)


def _changed(state: State, event: e.Event) -> State:
    match event:
        case e.PartyCreated():
            return replace(state, organiser=event.by, options=event.options)
        case e.OptionsChanged():
            return replace(state, options=event.options)
        case e.MemberJoined():
            return replace(state, joined=(*state.joined, Member(len(state.joined) + 1, event.by)))
        case e.MemberRemoved() | e.MemberReadmitted():
            return _with_member(state, event.member, removed=isinstance(event, e.MemberRemoved))
        case e.HelpChanged():
            return _with_member(state, event.member, help=event.help)
        case e.RoundSeated():
            seated = {player for table in event.tables for player in table.players}
            helps = {m.player: m.help for m in state.joined if m.help and m.player in seated}
            round = Round(event.round, event.tables, state.options, helps)
            return replace(state, rounds=(*state.rounds, round))
        case e.RoundPaused():
            return _with_status(state, "paused")
        case e.RoundResumed():
            return _with_status(state, "playing")
        case e.RoundStopped():
            return _with_status(state, "stopping")
        case e.RoundFinished():
            is_last = event.round >= (state.options.rounds or MAX_ROUNDS)
            return replace(_with_status(state, "finished"), ended=state.ended or is_last)
        case e.PartyEnded():
            ended = replace(state, ended=True)
            return _with_status(ended, "stopping") if state.open_round else ended
    raise TypeError(f"nothing folds {event.kind}")


def _with_member(state: State, number: int, **changes: object) -> State:
    joined = list(state.joined)
    joined[number - 1] = replace(joined[number - 1], **changes)
    return replace(state, joined=tuple(joined))


def _with_status(state: State, status: Status) -> State:
    *earlier, round = state.rounds
    round = replace(round, status=status, was_paused=round.was_paused or status == "paused")
    return replace(state, rounds=(*earlier, round))
