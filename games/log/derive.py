"""The rows of the derived tables, as a function of a game's state. No I/O."""

from datetime import datetime
from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict

from ..rules.disputes.state import Case, Dispute
from ..rules.options import Help
from ..rules.places import places
from ..rules.state import Call, Seat, State
from .codes import code_of
from .measures import changed_by_ruling, dispute_won, is_fresh_deal
from .records import time_of

VERSION = 1
"""Raise it when finished games need other rows. They are then derived again in the background."""

Row = dict[str, Any]


class Rows(Struct):
    """Rows to write, for any number of games."""

    games: list[Row] = field(default_factory=list)
    seats: list[Row] = field(default_factory=list)
    calls: list[Row] = field(default_factory=list)
    disputes: list[Row] = field(default_factory=list)
    vacated: list[Row] = field(default_factory=list)
    """The keys of seats to delete."""

    def add(self, game: str, before: State, after: State) -> None:
        """Adds what differs between two states of a game."""
        self.games.append(_game(game, after))
        for old, new in zip(before.seats, after.seats, strict=True):
            if new:
                row = _seat(game, after, new)
                if not old or row != _seat(game, before, old):
                    self.seats.append(row)
            elif old:
                self.vacated.append({"game_id": game, "number": old.number})
        self.calls += [_call(game, call) for call in after.calls[len(before.calls) :]]
        self.disputes += [
            _dispute(game, after, case, dispute)
            for case in after.disputes.cases
            if case not in before.disputes.cases
            for dispute in case.disputes
        ]


def worker_of(socket: str) -> str:
    """A socket's id is its worker's id, a dot and a number."""
    return socket.partition(".")[0]


def _time(ms: int | None) -> datetime | None:
    return None if ms is None else time_of(ms * 1000)


def _game(game: str, state: State) -> Row:
    result, ruling = state.result, state.overruling
    sockets = [] if result else [seat.socket for seat in state.seated() if seat.socket]
    return {
        "id": game,
        "code": code_of(game),
        "phase": state.phase,
        **asdict(state.options),
        "ruleset": state.ruleset.number,
        "among_strangers": state.among_strangers,
        "simulated": state.simulated,
        "origin": state.origin and state.origin.kind,
        "source": state.origin and state.origin.source,
        "daily": state.origin and state.origin.daily,
        "fresh_deal": is_fresh_deal(state),
        "rematch_of": state.rematch_of,
        "players": len(list(state.seated())),
        "host": state.host,
        "workers": sorted(set(map(worker_of, sockets))),
        "created_at": _time(state.created_at),
        "dealt_at": _time(state.dealt_at),
        "ended_at": result and _time(result.at),
        "ending": result and result.ending,
        "duration_ms": result and result.duration_ms,
        "result_seq": result and result.seq,
        "last_seq": result and state.seq,
        "original_winner": result and result.winner,
        "winner": state.winner,
        "ruling": ruling and ruling.decision,
        "changed_by_ruling": changed_by_ruling(state),
    }


def _seat(game: str, state: State, seat: Seat) -> Row:
    result = state.result
    won = state.winner == seat.number
    return {
        "game_id": game,
        "number": seat.number,
        "player_id": seat.player,
        "bot": seat.bot,
        "script": seat.script,
        **asdict(seat.help or Help()),
        "helped": seat.helped,
        "false_calls": seat.false_calls,
        "moves": result and seat.moves,
        "sets": result and seat.sets,
        "cards_in_place": seat.cards_in_place if result and seat.piles else None,
        "place": places(state).get(seat.number),
        "won": won,
    }


def _call(game: str, call: Call) -> Row:
    challenges = sum(vote.challenged is not None for vote in call.votes)
    return {
        "game_id": game,
        "seq": call.seq,
        "seat": call.seat,
        "at": _time(call.at),
        "outcome": call.outcome,
        "automatic": call.automatic,
        "mixed_piles": len(call.mixed),
        "confirmations": len(call.votes) - challenges,
        "challenges": challenges,
        "rival": call.rival,
        "margin_ms": call.margin_ms,
    }


def _dispute(game: str, state: State, case: Case, dispute: Dispute) -> Row:
    ruling = case.rulings[-1] if case.rulings else None
    return {
        "id": dispute.id,
        "game_id": game,
        "seq": dispute.seq,
        "seat": dispute.seat,
        "call": dispute.call,
        "status": case.status,
        "opened_at": _time(dispute.at),
        "claimed_by": case.claim and case.claim.moderator,
        "claimed_until": case.claim and _time(case.claim.until),
        "appealed_at": case.appeal and _time(case.appeal.at),
        "first_decision": ruling and case.rulings[0].decision,
        "decision": ruling and ruling.decision,
        "winner": ruling and ruling.winner,
        "ruled_by": ruling and ruling.moderator,
        "ruled_at": ruling and _time(ruling.at),
        "won": dispute_won(state, case, dispute),
    }
