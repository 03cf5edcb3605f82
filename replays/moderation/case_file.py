"""The evidence about one call, arranged for a moderator's page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from games.log.inhuman import is_inhuman
from games.log.measures import reaction_ms
from games.protocol.messages import verdict
from games.rules import events as e
from games.rules.evolve import evolve
from games.rules.state import Call, Seat

from ..viewer.captions import SeatNames, caption
from ..viewer.recording import Recording
from . import evidence
from .cases import Dispute, GameCases
from .findings import findings
from .track_record import TrackRecord, track_record

LISTED = 12
"""The most absences that the page lists. The page of moves has the rest."""
LISTED_CALLS = 50


@dataclass(frozen=True)
class EventRow:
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
    answer: EventRow | None
    after_ms: int | None


@dataclass(frozen=True)
class Participant:
    name: str
    conduct: evidence.Conduct
    record: TrackRecord | None
    """None for a bot or an erased account."""


def event_row(game: Recording, seq: int, seats: SeatNames) -> EventRow:
    event = game.events[seq]
    return EventRow(
        seq=seq,
        clock_ms=game.clock_ms[seq],
        text=caption(event, seats),
        move=event if isinstance(event, e.Move) else None,
        reaction_ms=reaction_ms(event),
        inhuman=is_inhuman(event),
    )


class CaseFile:
    def __init__(self, recording: Recording, game: GameCases, dispute: Dispute) -> None:
        self._recording, self._game, self._dispute = recording, game, dispute
        self._calls = sorted(game.state.calls, key=lambda call: call.seq)
        self._true_calls = [call for call in self._calls if evidence.is_true(recording, call)]
        self.call = next(call for call in self._calls if call.seq == dispute.call)
        self.caller = game.seats[self.call.seat]
        self.is_true = self.call in self._true_calls
        self.first_true_caller = next((call.seat for call in self._true_calls), None)
        self.verdict = verdict(self.call)
        self.findings = findings(game.state, self.call, self._true_calls, game.seats)
        self.clip_from, self.clip_to = evidence.clip(recording, self.call)

    @property
    def more_calls(self) -> int:
        return max(len(self._calls) - LISTED_CALLS, 0)

    def calls(self) -> list[dict[str, Any]]:
        """Those nearest to the disputed one, in order."""
        first = min(max(self._calls.index(self.call) - LISTED_CALLS // 2, 0), self.more_calls)
        return [
            {
                **call_row(call, self._game),
                "true": call in self._true_calls,
                "event": self._row(call.seq),
            }
            for call in self._calls[first : first + LISTED_CALLS]
        ]

    def witnesses(self) -> list[Witness]:
        answers, tape = evidence.answers(self._recording, self.call), self._recording.tape_ms

        def witness(seat: Seat) -> Witness:
            seq, name = answers.get(seat.number), self._game.seats[seat.number]
            if seq is None:
                return Witness(name, seat, None, None)
            return Witness(name, seat, self._row(seq), tape[seq] - tape[self.call.seq])

        seated = self._recording.state(self.call.seq).seated()
        return [witness(seat) for seat in seated if seat.number != self.call.seat]

    @cached_property
    def absences(self) -> dict[str, Any]:
        """Those nearest to the call, in order, and how many are left out."""
        every = evidence.moves(self._recording, only="absences")
        nearest = sorted(every, key=lambda seq: abs(seq - self.call.seq))[:LISTED]
        return {"rows": list(map(self._row, sorted(nearest))), "more": len(every) - len(nearest)}

    @cached_property
    def participants(self) -> list[Participant]:
        game = self._game

        def record(player: str | None) -> TrackRecord | None:
            if player is None or player not in game.names:
                return None
            return track_record(player, self._dispute.opened_at, game.game)

        return [
            Participant(game.seats[each.seat.number], each, record(each.seat.player))
            for each in evidence.conduct(self._recording)
        ]

    def people(self) -> Sequence[Participant]:
        return [each for each in self.participants if each.conduct.seat.player]

    def flagged(self) -> Sequence[Participant]:
        return [each for each in self.participants if each.conduct.inhuman]

    def winner_if_it_stands(self) -> str | None:
        """The table's winner, unless the game has another case whose ruling is in force."""
        state = self._game.state
        winner = evolve(state, e.DisputeRuled(self._dispute.id, "", "stands", ""), state.at).winner
        return self._game.name_at(winner)

    def _row(self, seq: int) -> EventRow:
        return event_row(self._recording, seq, self._game.seats)


def call_row(call: Call, game: GameCases) -> dict[str, Any]:
    rival = game.name_at(call.rival)
    return {"call": call, "name": game.seats[call.seat], "rival": rival}
