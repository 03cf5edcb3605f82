"""One game in a worker's cache: its head, its audience and its unanswered commands."""

import asyncio
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from piles_backend.limits import Allowance

from ..log.records import Step
from ..rules import commands as c
from ..rules import events as e
from ..rules.deal import shuffling
from ..rules.decide import awaits, decide
from ..rules.refusals import Refused
from ..rules.state import State
from . import frames
from .audience import Audience

Entry = tuple[c.Command, float]
"""A command, and the loop's time when it was submitted."""

_TRIAL_DEALER = shuffling(Random(0))


class Outcome(NamedTuple):
    state: State
    event: e.Answer | None
    """None if the request was a repeat, or asked for what was already so."""


class Room:
    __slots__ = (
        *("game", "head", "audience", "waiting", "sent", "decided", "routine", "fresh", "closed"),
        *("answers", "doubted", "allowances", "timer", "wanted_at"),
    )

    def __init__(self, head: Step) -> None:
        self.game = head.game
        self.head = head
        self.audience = Audience()

        self.waiting: list[Entry] = []
        """For the next round."""
        self.sent: list[Entry] = []
        """Put in line, perhaps, and not yet answered."""
        self.decided: Sequence[Step] = ()
        """In the round under way, and not yet known to be committed."""
        self.routine = False
        """Whether those are ordinary moves or refusals that answer `sent`, and advance no timer."""
        self.doubted: list[Entry] = []
        """Requests that do nothing to the cached state, which may be behind."""
        self.answers: dict[str, asyncio.Future[Outcome]] = {}

        self.allowances: dict[str | None, Allowance] = {}
        """Each player's, so that connecting again does not refill it."""
        self.timer: asyncio.TimerHandle | None = None
        self.fresh = False
        """Whether it has moved on since the last pulse."""
        self.wanted_at = 0.0
        self.closed = False

    def advance(self, steps: Sequence[Step]) -> None:
        """Takes in committed steps that follow the head. This is the only way that anyone hears."""
        before, self.head = self.head.state, steps[-1]
        self.fresh = True
        self.audience.tell(before, steps)
        if self.answers:
            for step in steps:
                if isinstance(step.event, e.Answer):
                    self._answer(step.event.request, Outcome(self.head.state, step.event))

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
            elif isinstance(command, c.Request) and command.request in self.answers:
                unanswered.append(entry)
        self.sent = unanswered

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
                        self._answer(command.request, Outcome(self.head.state, None))
                except Refused as refusal:
                    self._answer(command.request, refusal)

    def close(self, code: str, error: Exception) -> None:
        self.closed = True
        if self.timer:
            self.timer.cancel()
        for listener in self.audience:
            listener.dismiss(code)
        for request in list(self.answers):
            self._answer(request, error)
        self.waiting, self.sent, self.doubted = [], [], []

    def _answer(self, request: str, answer: Outcome | Exception) -> None:
        future = self.answers.pop(request, None)
        if future is None or future.done():
            return
        if isinstance(answer, Exception):
            future.set_exception(answer)
        else:
            future.set_result(answer)

    def _tell_if_unlogged(self, play: c.Play) -> None:
        listener = self.audience.players.get(play.seat)
        if (
            listener
            and listener.socket == play.socket
            and self.head.state.seat(play.seat).last_id < play.action.id
        ):
            listener.send(b"[%b]" % frames.error("game_over"))
