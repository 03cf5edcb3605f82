"""The evidence about one call, arranged for a moderator's page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from games.log.measures import reaction_ms
from games.protocol.messages import verdict
from games.rules import events as e
from games.rules.evolve import evolve
from games.rules.state import Call, Seat

from ..viewer.captions import SeatNames, caption
from ..viewer.recording import Recording
from . import evidence
from .cases import Case, Docket
from .findings import findings
from .track_record import TrackRecord, track_record

LISTED = 12
"""The most absences that the page lists. The rest are a link away."""


@dataclass(frozen=True)
class Line:
    """One event of the game."""

    seq: int
    clock_ms: int
    text: str
    move: e.Move | None
    reaction_ms: int | None
    inhuman: bool


@dataclass(frozen=True)
class Witness:
    """Another seat, as it was at the call, and its answer."""

    name: str
    seat: Seat
    answer: Line | None
    after_ms: int | None


@dataclass(frozen=True)
class Party:
    name: str
    conduct: evidence.Conduct
    record: TrackRecord | None
    """None for a bot or an erased account."""


def line(game: Recording, seq: int, seats: SeatNames) -> Line:
    event = game.events[seq]
    return Line(
        seq=seq,
        clock_ms=game.clock_ms[seq],
        text=caption(event, seats),
        move=event if isinstance(event, e.Move) else None,
        reaction_ms=reaction_ms(event),
        inhuman=evidence.is_inhuman(event),
    )


class CaseFile:
    def __init__(self, game: Recording, docket: Docket, case: Case) -> None:
        self._game, self._docket, self._case = game, docket, case
        self._calls = sorted(docket.state.calls, key=lambda call: call.seq)
        self._true_calls = [call for call in self._calls if evidence.is_true(game, call)]
        self.call = next(call for call in self._calls if call.seq == case.call)
        self.caller = docket.seats[self.call.seat]
        self.is_true = self.call in self._true_calls
        self.first_true_caller = next((call.seat for call in self._true_calls), None)
        self.verdict = verdict(self.call)
        self.findings = findings(docket.state, self.call, self._true_calls, docket.seats)
        self.clip_from, self.clip_to = evidence.clip(game, self.call)

    def calls(self) -> list[dict[str, Any]]:
        return [
            {
                **call_row(call, self._docket),
                "true": call in self._true_calls,
                "line": self._line(call.seq),
            }
            for call in self._calls
        ]

    def witnesses(self) -> list[Witness]:
        answers, tape = evidence.answers(self._game, self.call), self._game.tape_ms

        def witness(seat: Seat) -> Witness:
            seq, name = answers.get(seat.number), self._docket.seats[seat.number]
            if seq is None:
                return Witness(name, seat, None, None)
            return Witness(name, seat, self._line(seq), tape[seq] - tape[self.call.seq])

        seated = self._game.state(self.call.seq).seated()
        return [witness(seat) for seat in seated if seat.number != self.call.seat]

    @cached_property
    def absences(self) -> dict[str, Any]:
        """Those nearest to the call, in order, and how many are left out."""
        every = evidence.moves(self._game, only="absences")
        nearest = sorted(every, key=lambda seq: abs(seq - self.call.seq))[:LISTED]
        return {"lines": list(map(self._line, sorted(nearest))), "more": len(every) - len(nearest)}

    @cached_property
    def parties(self) -> list[Party]:
        docket, case = self._docket, self._case

        def record(player: str | None) -> TrackRecord | None:
            if player is None or player not in docket.names:
                return None
            return track_record(player, case.opened_at, case.game)

        return [
            Party(docket.seats[each.seat.number], each, record(each.seat.player))
            for each in evidence.conduct(self._game)
        ]

    def people(self) -> Sequence[Party]:
        return [party for party in self.parties if party.conduct.seat.player]

    def flagged(self) -> Sequence[Party]:
        return [party for party in self.parties if party.conduct.inhuman]

    def winner_if_it_stands(self) -> str | None:
        """Not always the table's winner: the ruling on another dispute may be in force."""
        state = self._docket.state
        winner = evolve(state, e.DisputeRuled(self._case.id, "", "stands", ""), state.at).winner
        return self._docket.name_at(winner)

    def _line(self, seq: int) -> Line:
        return line(self._game, seq, self._docket.seats)


def call_row(call: Call, docket: Docket) -> dict[str, Any]:
    rival = docket.name_at(call.rival)
    return {"call": call, "name": docket.seats[call.seat], "rival": rival}
