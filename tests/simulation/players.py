"""People at a simulated table. Each checks everything that it hears against the log."""

import asyncio
import json
from contextlib import suppress

import msgspec

from games.live.worker import Replaced
from games.log.records import DamagedLog
from games.log.store import Unavailable
from games.protocol.views import view
from games.rules.actions import AnyAction
from games.rules.commands import Join, Play
from games.rules.refusals import Refused
from tests.support.client import merge_patch
from tests.support.monkey import any_action

MOST_UNANSWERED = 3


class Socket:
    """What the consumer is to a worker."""

    is_invited = False

    def __init__(self, person, worker):
        self.person, self.worker = person, worker
        self.socket, self.seat = worker.open_socket("address"), None
        self.room, self.after, self.is_open = None, 0, True

    def send(self, frame):
        if self.is_open:
            for message in json.loads(frame):
                self.person.hear(message, self.seat)

    def act(self, fields):
        action = msgspec.convert(fields, AnyAction)
        self.worker.pump.submit(self.room, Play(self.seat, self.socket, self.after, action))
        self.after = action.id

    def dismiss(self, code):
        if self.is_open:
            self.is_open = False
            self.worker.loop.call_soon(self.worker.close_socket, self, self.room)


class Person:
    """Follows the protocol: sends without waiting, and resends what is above `last_id`."""

    def __init__(self, world, game, player):
        self.world, self.game, self.player = world, game, player
        self.sent, self.answered = [], 0
        self.view, self.seq = None, 0
        self.socket = None

    async def live(self):
        world = self.world
        if self.player:
            with suppress(Refused, DamagedLog):
                await world.insist(self.game, Join(self.player, request=f"join {self.player}"))
        while True:
            if not (self.socket and self.socket.is_open):
                await self._connect()
            elif world.strikes("reload"):
                self.socket.is_open = False  # The worker does not notice.
            elif world.playing and "you" in self.view and self.view["phase"] != "finished":
                while len(self.sent) - self.answered < MOST_UNANSWERED and world.rng.random() < 0.7:
                    self.sent.append({"id": len(self.sent) + 1, **any_action(self.view, world.rng)})
                    self.socket.act(self.sent[-1])
            await asyncio.sleep(world.rng.uniform(0.01, 0.9))

    def hear(self, message, seat):
        if message["type"] not in ("snapshot", "event"):
            return None
        log = self.world.postgres.steps[self.game]
        seq = message["seq"]
        if seq > len(log):
            return self.world.fail(f"heard of event {seq} before it was committed")
        if message["type"] == "snapshot":
            self.view, self.answered = message["view"], message["last_id"]
        else:
            if seq <= self.seq or log[seq - 1].event.kind != message["kind"]:
                self.world.fail(f"heard of event {seq} again, or wrongly")
            self.view = merge_patch(self.view, message["changes"])
            if message["seat"] == seat and message.get("id"):
                self.answered = message["id"]
        self.seq = seq
        if self.view != view(log[seq - 1].state, seat, {}):
            self.world.fail(f"the view after event {seq} differs from the log's")
        return None

    async def _connect(self):
        socket = self.socket = Socket(self, self.world.rng.choice(self.world.workers))
        try:
            socket.room = await socket.worker.admit(socket, self.game, self.player)
        except (Unavailable, Replaced, Refused, DamagedLog):
            socket.dismiss("reconnect")
        if socket.is_open and socket.seat is not None:
            socket.after = self.answered
            for fields in self.sent[self.answered :]:
                socket.act(fields)
