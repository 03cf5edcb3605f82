"""A party of 200 behind one address, at the default limits, on one worker.

    python -m benchmarks.party [--people 200] [--rounds 3] [--seconds 10]

Each phone makes a browser's requests, with a session cookie. Static files are left out, since a
phone fetches them while it waits for the first round, and keeps them.
"""

# ruff: noqa: E402 - Django must be set up before its models are imported.
import argparse
import asyncio
import json
import logging
import os
import re
from collections import Counter
from contextlib import suppress
from random import Random
from time import perf_counter
from typing import Any

import django
import uvloop
from django.conf import settings

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
logging.disable(logging.INFO)

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from benchmarks.waits import cpu_seconds, show, spread
from piles_backend.server.services import migrate, running_services
from piles_backend.server.serving.listener import raise_open_files_limit
from tests.support.client import merge_patch
from tests.support.servers import Server

CSRF = "a" * 32
PATIENCE = 60
JOINING = 20
ACTION_SECONDS = 1.0

refusals: Counter[str] = Counter()


class Phone:
    """Its HTTP is written by hand, so that the driver leaves the processor to the server."""

    def __init__(self, server: Server) -> None:
        self.server, self.cookie = server, f"csrftoken={CSRF}"
        self.party: Any = None
        self.view: Any = None
        self.changed = asyncio.Event()
        self.tasks: list[asyncio.Task[None]] = []
        self.last_id = 0

    async def ask(self, *requests: tuple[str, str, str]) -> bytes:
        """Sends each method, path and extra text in turn, and returns the last answer's body."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.server.port)
        for method, path, extra in requests:
            head = f"Host: 127.0.0.1\r\nCookie: {self.cookie}\r\nX-CSRFToken: {CSRF}\r\n"
            writer.write(f"{method} {path} HTTP/1.1\r\n{head}{extra or chr(13) + chr(10)}".encode())
            answer = (await reader.readuntil(b"\r\n\r\n")).decode()
            status, length = answer[9:12], re.search(r"(?i)content-length: (\d+)", answer)
            body = await reader.readexactly(int(length[1]) if length and status != "304" else 0)
            if status >= "400":
                refusals[f"{method} {status}"] += 1
            if session := re.search(r"sessionid=\w+", answer):
                self.cookie = f"csrftoken={CSRF}; {session[0]}"
        writer.close()
        return body

    async def post(self, path: str, **fields: Any) -> Any:
        body = json.dumps(fields)
        extra = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        return json.loads(await self.ask(("POST", path, extra)))

    async def open(self, path: str) -> ClientConnection:
        socket = await connect(
            self.server.ws_url + path,
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            open_timeout=PATIENCE,
            ping_interval=None,
        )
        self.tasks.append(asyncio.create_task(self._read(socket)))
        return socket

    async def _read(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            await self._read_frames(socket)

    async def _read_frames(self, socket: ClientConnection) -> None:
        async for frame in socket:
            for message in json.loads(frame):
                if message["type"] == "ping":
                    await socket.send(json.dumps({"type": "pong", "n": message["n"]}))
                else:
                    self.hear(message)
            self.changed.set()

    def hear(self, message: Any) -> None:
        if message["type"] == "error" and message["code"] != "game_over":
            refusals[message["code"]] += 1
        elif message["type"] == "event":
            self.view = merge_patch(self.view, message["changes"])
        elif message["type"] == "snapshot":
            self.party, self.view = message.get("party", self.party), message.get("view", self.view)

    async def until(self, condition: Any) -> None:
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self.changed.clear()
                await self.changed.wait()

    async def join(self, party: Any, name: str) -> None:
        await self.post("/api/guests/", name=name)
        await self.ask(
            ("GET", f"/join/{party['code']}", ""), ("GET", f"/parties/{party['id']}/", "")
        )
        await self.post(f"/api/parties/{party['id']}/join/")
        await self.open(f"/ws/parties/{party['id']}/")
        await self.until(lambda: self.party)

    async def go_to_table(self) -> float:
        """Returns when it is counting down."""
        await self.until(lambda: self.party["playing"])
        game, self.view, self.last_id = self.party["game"], None, 0
        await self.ask(("GET", f"/games/{game}/", ""))
        self.table = await self.open(f"/ws/games/{game}/")
        await self.until(lambda: self.view and self.view["phase"] != "lobby")
        return perf_counter()

    async def act(self, type: str, **fields: Any) -> None:
        self.last_id += 1
        await self.table.send(json.dumps({"id": self.last_id, "type": type, **fields}))

    async def play(self, seconds: float, screen: "Screen", rng: Random) -> None:
        """An action a second. One seat at each table turns up every pile and calls, falsely."""
        await self.until(lambda: self.view["phase"] == "playing")
        ends_at, calls_at = perf_counter() + seconds, perf_counter() + rng.uniform(0, seconds - 2)
        await asyncio.sleep(rng.uniform(0, ACTION_SECONDS))
        while perf_counter() < ends_at:
            await self.act("pick_up", pile=0)
            await asyncio.sleep(ACTION_SECONDS)
            await self.act("put_down")
            if self.view["you"] == 0 and perf_counter() > calls_at:
                calls_at = ends_at + seconds
                for pile in range(6):
                    await self.act("pick_up", pile=pile)
                    await self.act("turn_up")
                screen.called_at[self.party["you"]["member"]] = perf_counter()
                await self.act("call")
            await asyncio.sleep(ACTION_SECONDS)


class Screen(Phone):
    def __init__(self, server: Server) -> None:
        super().__init__(server)
        self.called_at: dict[int, float] = {}
        self.delays: list[float] = []

    def hear(self, message: Any) -> None:
        super().hear(message)
        for table in message["tables"] if message["type"] == "race" else ():
            if table["call"] and (at := self.called_at.pop(table["seats"][0]["member"], None)):
                self.delays.append(perf_counter() - at)


async def run(server: Server, people: int, rounds: int, seconds: float) -> None:
    screen, phones, rng = Screen(server), [Phone(server) for _ in range(people)], Random(0)
    await screen.post("/api/guests/", name="Teacher")
    party = await screen.post("/api/parties/")
    url = f"/api/parties/{party['id']}/"
    await screen.open(f"/ws/parties/{party['id']}/all/")
    began = perf_counter()
    for first in range(0, people, JOINING):
        group = enumerate(phones[first : first + JOINING], first)
        await asyncio.gather(*(phone.join(party, f"Pupil {n}") for n, phone in group))
    show(f"{people} people join, {JOINING} at a time", f"{perf_counter() - began:.1f} s")

    waits: list[float] = []
    costs: list[float] = []
    unseen = 0
    for _ in range(rounds):
        used, pressed = cpu_seconds(server), perf_counter()
        seated, *counting = await asyncio.gather(
            screen.post(f"{url}rounds/"), *(phone.go_to_table() for phone in phones)
        )
        waits.append(max(counting) - pressed)
        costs.append(cpu_seconds(server) - used)
        await asyncio.gather(*(phone.play(seconds, screen, rng) for phone in phones))
        await asyncio.sleep(2)
        unseen += len(screen.called_at)
        screen.called_at.clear()
        await screen.post(f"{url}stop/")
        for phone in phones:
            await phone.until(lambda phone=phone: phone.party["phase"] == "between")
        await asyncio.gather(*(phone.table.close() for phone in phones))
    show("press to the last countdown", spread(waits))
    show("  the server's processor time meanwhile", spread(costs))
    label = f"{len(screen.delays)} calls at {len(seated['tables'])} tables, to the big screen"
    show(label, f"{spread(screen.delays)}; {unseen} never shown")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=10)
    raise_open_files_limit()
    with running_services():
        migrate()
        urls = {"DATABASE_URL": settings.DATABASE_URL, "REDIS_URL": settings.REDIS_URL}
        server = Server("--workers", 1, PILES_RATE_LIMITS=None, **urls).start()
        try:
            uvloop.run(run(server, **vars(parser.parse_args())))
        finally:
            show("refusals, limits included", str(dict(refusals) or "none"))
            server.stop()


if __name__ == "__main__":
    main()
