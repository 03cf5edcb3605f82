"""One game in a worker's cache: its head, its audience and its unanswered commands."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from piles_backend.server.limits import TokenBucket

from ..log.records import Step
from ..log.store import Unavailable
from ..protocol import frames
from ..rules import commands as c
from ..rules import events as e
from ..rules.deal import shuffling
from ..rules.decide import awaits, decide
from ..rules.refusals import Refused
from ..rules.state import State
from .audience import Audience

Entry = tuple[c.Command, float]
"""A command, and the loop's time when it was submitted."""

_TRIAL_DEALER = shuffling(Random(0))


class Reply(NamedTuple):
    """What the sender of a request gets."""

    state: State
    event: e.Answer | None
    """None if the request was a repeat, or asked for what was already so."""


class Room:
    """Others read its public fields, and change it only through its methods."""

    __slots__ = (
        *("game", "head", "audience", "waiting", "sent", "buckets", "closed", "is_held"),
        *("_deferred", "_replies", "_timer", "_seq_at_heartbeat", "_used_at"),
    )

    def __init__(self, head: Step) -> None:
        self.game = head.game
        self.head = head
        self.audience = Audience()
        self.waiting: list[Entry] = []
        """For the next round."""
        self.sent: list[Entry] = []
        """Taken into a round, and not yet answered."""
        self.buckets: dict[str | None, TokenBucket] = {}
        """Each player's, so that connecting again does not refill it."""
        self.closed = False
        self.is_held = False
        """Whether its clocks are waiting for a stranded player."""

        self._deferred: list[Entry] = []
        self._replies: dict[str, asyncio.Future[Reply]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._seq_at_heartbeat = head.record.seq
        self._used_at = 0.0

    def enqueue(self, entry: Entry) -> None:
        self.waiting.append(entry)

    def defer(self, entry: Entry) -> None:
        """Keeps a request that does nothing to the cached state until Postgres has been read."""
        self._deferred.append(entry)

    def begin_round(self, first: Entry | None) -> list[Entry]:
        self.sent, self.waiting = [first, *self.waiting] if first else self.waiting, []
        return self.sent

    def end_routine_round(self) -> None:
        """Every command was answered."""
        self.sent = []

    def begin_recovery(self) -> None:
        """Call it before reading Postgres: a request deferred later needs a later read."""
        self.sent += self._deferred
        self._deferred = []

    def requeue_unanswered(self, now: int) -> None:
        self.forget_answered(now)
        self.waiting[:0], self.sent = self.sent, []

    def advance(self, steps: Sequence[Step]) -> None:
        """Takes in committed steps that follow the head. This is the only way that anyone hears."""
        before, self.head = self.head.state, steps[-1]
        self.audience.tell(before, steps)
        if self._replies:
            for step in steps:
                if isinstance(step.event, e.Answer):
                    self._reply(step.event.request, Reply(self.head.state, step.event))

    def forget_answered(self, now: int) -> None:
        """Keeps in `sent` the actions and requests that still need an answer.

        Nothing else is submitted again: a tick or a notice is made anew while it is still true.
        """
        state, unanswered = self.head.state, []
        for entry in self.sent:
            command = entry[0]
            if type(command) is c.Play:
                if awaits(state, command, now):
                    unanswered.append(entry)
                elif state.result:
                    self._tell_if_unlogged(command)
            elif isinstance(command, c.Request) and command.request in self._replies:
                unanswered.append(entry)
        self.sent = unanswered

    @contextmanager
    def expecting_reply(self, request: str) -> Iterator[asyncio.Future[Reply]]:
        if request in self._replies:
            raise Unavailable("the same request is still under way")
        reply = self._replies[request] = asyncio.get_running_loop().create_future()
        try:
            yield reply
        finally:
            if self._replies.get(request) is reply:
                del self._replies[request]

    def would_change(self, request: c.Request, now: int) -> bool:
        try:
            return bool(decide(self.head.state, request, now, _TRIAL_DEALER))
        except Refused:
            return False
        except Exception:
            return True  # The round will meet the same fault, and set the game aside.

    def answer_futile_requests(self, now: int) -> None:
        """Answers requests that cause no event. The head must be fresh from Postgres."""
        for command, _ in self.sent:
            if isinstance(command, c.Request):
                try:
                    if not decide(self.head.state, command, now, _TRIAL_DEALER):
                        self._reply(command.request, Reply(self.head.state, None))
                except Refused as refusal:
                    self._reply(command.request, refusal)

    def fail_requests(self, error: Exception) -> None:
        for request in list(self._replies):
            self._reply(request, error)

    def set_timer(self, timer: asyncio.TimerHandle | None, *, is_held: bool = False) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self.is_held = timer, is_held

    def touch(self, now: float) -> None:
        self._used_at = now

    def unused_for(self, now: float) -> float:
        """In seconds. Ask regularly: a room that is in use is touched by the asking."""
        if self.audience or self._replies or self.waiting:
            self._used_at = now
        return now - self._used_at

    def has_advanced(self) -> bool:
        """Since this was last asked."""
        before, self._seq_at_heartbeat = self._seq_at_heartbeat, self.head.record.seq
        return before != self._seq_at_heartbeat

    def close(self, code: str, error: Exception) -> None:
        self.closed = True
        self.set_timer(None)
        for listener in self.audience:
            listener.dismiss(code)
        self.fail_requests(error)
        self.waiting, self.sent, self._deferred = [], [], []

    def _reply(self, request: str, reply: Reply | Exception) -> None:
        future = self._replies.pop(request, None)
        if future is None or future.done():
            return
        if isinstance(reply, Exception):
            future.set_exception(reply)
        else:
            future.set_result(reply)

    def _tell_if_unlogged(self, play: c.Play) -> None:
        listener = self.audience.players.get(play.seat)
        if (
            listener
            and listener.socket == play.socket
            and self.head.state.seat(play.seat).last_id < play.action.id
        ):
            listener.send(b"[%b]" % frames.error("game_over"))
