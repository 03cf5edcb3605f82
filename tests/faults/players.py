"""Clients that behave as the manual asks, and remember all that they are told."""

import asyncio
import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import cycle
from random import Random

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.support.client import merge_patch

FINAL_ERRORS = {"replaced", "signed_out", "no_such_game", "game_damaged"}


@dataclass
class Visit:
    """What one socket was told, from its snapshot on."""

    first_seq: int
    seq: int
    view: dict
    events: list = field(default_factory=list)

    def copy(self):
        return replace(self, events=list(self.events))


def swapping(view, rng):
    """Exchanges cards for ever, several actions at a time."""
    if view["phase"] == "lobby" and not view["seats"][str(view["you"])]["ready"]:
        return [{"type": "ready"}]
    if view["phase"] != "playing":
        return []
    hand = view.get("hand", [])
    take = {"type": "take", "card": rng.choice([card for card in view["centre"] if card])}
    next_pile = [{"type": "put_down"}, {"type": "pick_up", "pile": rng.randrange(6)}]
    if len(hand) == 4:
        return [{"type": "discard", "card": rng.choice(hand)}, take, *next_pile]
    return [take, *next_pile] if hand else next_pile[1:]


def calling(view, rng):
    """Turns every pile up, whatever it holds, and calls."""
    if view["phase"] != "playing" or len(view.get("hand", [])) == 3:
        return swapping(view, rng)
    actions = [{"type": "put_down"}] if view.get("hand") else []
    for pile in range(6):
        actions += [{"type": "pick_up", "pile": pile}, {"type": "turn_up"}]
    return [*actions, {"type": "call"}]


def confirming(view, rng):
    """Believes any call."""
    if view["phase"] == "verifying" and view["call"]["seat"] != view["you"]:
        voted = any(vote["seat"] == view["you"] for vote in view["call"]["votes"])
        return [] if voted else [{"type": "confirm"}]
    return swapping(view, rng)


def resting(view, rng):
    return []


class Player:
    """Tries `servers` in turn. Each `pause`, if all is answered, it sends what `habit` says."""

    def __init__(self, game, token, servers, habit=swapping, pause=0.1):
        self.game, self.token, self.servers = game, token, servers
        self.habit, self.pause = habit, pause
        self.visits = []
        self.sent = []
        self.first_id = None
        """The seat's last action before this client came."""
        self.last_id = 0
        """The last action that the server has said is logged."""
        self.errors = []
        self.server = None
        """Where its socket is, once it has had a snapshot there."""
        self.is_waiting = False
        self._rng = Random(token)

    @property
    def view(self):
        return self.visits[-1].view if self.visits else {}

    @property
    def last_sent(self):
        return (self.first_id or 0) + len(self.sent)

    @property
    def unanswered(self):
        return self.sent[self.last_id - (self.first_id or 0) :]

    @property
    def is_settled(self):
        return bool(self.server) and not self.is_waiting and not self.unanswered

    @property
    def has_given_up(self):
        return not FINAL_ERRORS.isdisjoint(self.errors)

    async def run(self):
        for server in cycle(self.servers):
            with suppress(OSError, WebSocketException):
                await self._visit(server)
            if self.has_given_up:
                return
            await asyncio.sleep(self._rng.uniform(0.1, 0.5))

    async def _visit(self, server):
        headers = {"Authorization": f"Token {self.token}"} if self.token else {}
        url = f"{server.ws_url}/ws/games/{self.game}/"
        options = {"proxy": None, "ping_interval": None, "compression": None, "open_timeout": 30}
        async with connect(url, additional_headers=headers, **options) as socket:
            acting = None
            try:
                async for frame in socket:
                    for message in json.loads(frame):
                        if message["type"] == "ping":
                            await socket.send(json.dumps({"type": "pong", "n": message["n"]}))
                        self._take(message)
                        if message["type"] == "snapshot" and not acting:
                            self.server, self.is_waiting = server, False
                            acting = asyncio.create_task(self._act(socket))
            finally:
                self.server = None
                if acting:
                    acting.cancel()

    def _take(self, message):
        if message["type"] == "snapshot":
            self.visits.append(Visit(message["seq"], message["seq"], message["view"]))
            self.last_id = message["last_id"]
            if self.first_id is None:
                self.first_id = self.last_id
        elif message["type"] == "event":
            visit = self.visits[-1]
            visit.view = merge_patch(visit.view, message.pop("changes"))
            visit.seq = message["seq"]
            visit.events.append(message)
            if message.get("id") and message["seat"] == visit.view.get("you"):
                self.last_id = message["id"]
        elif message["type"] == "waiting":
            self.is_waiting = message["waiting"]
        elif message["type"] == "error":
            self.errors.append(message["code"])

    async def _act(self, socket):
        unsent = self.unanswered
        with suppress(WebSocketException):
            while "you" in self.view:
                for action in unsent:
                    await socket.send(json.dumps(action))
                await asyncio.sleep(self.pause * self._rng.uniform(0.5, 1.5))
                actions = [] if self.unanswered else self.habit(self.view, self._rng)
                unsent = [{"id": n, **each} for n, each in enumerate(actions, self.last_sent + 1)]
                self.sent += unsent


class Crowd:
    """Runs coroutines on a thread of its own, so that the caller can go on breaking things."""

    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._running = {}

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *error):
        self.call(self._cancel_all())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def soon(self, function):
        """Calls it on the loop, and waits."""

        async def calling():
            return function()

        return self.call(calling())

    def add(self, player):
        self._running[player] = asyncio.run_coroutine_threadsafe(player.run(), self._loop)
        return player

    def remove(self, player):
        """Raises whatever the player has died of."""
        running = self._running.pop(player)
        if not running.cancel():
            running.result()

    async def _cancel_all(self):
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
