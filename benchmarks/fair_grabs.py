"""Who wins a contested card: two players with equal reflexes, on a fast and a slow connection.

    python -m benchmarks.fair_grabs [--fast MS] [--slow MS] [--late MS] [--proxy] [--silent]

Each player's socket runs through a relay that delays every byte by half the round trip. A third
player discards a card; each rival takes it 350 ms, give or take 50, after seeing it. The players of
a table are spread over two servers.
"""

import argparse
import asyncio
import json
import os
import statistics
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from itertools import count
from random import Random
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from tests.support.client import merge_patch, seat_players
from tests.support.servers import Server

TABLES = 40
REFLEX_SECONDS, REFLEX_SPREAD = 0.350, 0.050
PUBLIC_ADDRESS = "192.88.99.1"  # Only ever named in a header. Its range is retired.


async def relay(port: int, round_trip_ms: int) -> int:
    """Listens on loopback, and returns the port that leads to `port` by the delayed way."""
    loop = asyncio.get_running_loop()

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        while data := await source.read(65536):
            loop.call_later(round_trip_ms / 2000, sink.write, data)

    async def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        with suppress(asyncio.CancelledError, ConnectionError):
            await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    listener = await asyncio.start_server(accept, "127.0.0.1", 0)
    return int(listener.sockets[0].getsockname()[1])


async def ping_answering_proxy(port: int) -> int:
    """Passes on messages only, so it answers the server's ping frames itself."""

    async def carry(source: Any, sink: Any) -> None:
        async for message in source:
            await sink.send(message)

    async def accept(client: ServerConnection) -> None:
        assert client.request
        headers = {
            "Authorization": client.request.headers["Authorization"],
            "X-Forwarded-For": PUBLIC_ADDRESS,
        }
        url = f"ws://127.0.0.1:{port}{client.request.path}"
        with suppress(ConnectionClosed):
            async with connect(url, additional_headers=headers, proxy=None) as server:
                await asyncio.gather(carry(client, server), carry(server, client))

    listener = await serve(accept, "127.0.0.1", 0)
    return int(listener.sockets[0].getsockname()[1])


class Player:
    def __init__(self, socket: ClientConnection, pongs: bool, late_ms: int) -> None:
        self.view: dict[str, Any] = {}
        self._socket, self._pongs, self._ids = socket, pongs, count(1)
        self._late_ms = late_ms
        self._pong_tasks: list[asyncio.Task[None]] = []
        self._answers: dict[int, dict[str, Any]] = {}
        self._changed = asyncio.Condition()
        self._reader = asyncio.create_task(self._read())

    async def until(self, condition: Callable[[], Any]) -> None:
        async with asyncio.timeout(30), self._changed:
            await self._changed.wait_for(condition)

    async def act(self, type: str, **fields: Any) -> dict[str, Any]:
        id = next(self._ids)
        await self._socket.send(json.dumps({"id": id, "type": type, **fields}))
        await self.until(lambda: id in self._answers)
        return self._answers.pop(id)

    async def grab(self, card: str, reflex: float) -> dict[str, Any]:
        await self.until(lambda: card in self.view["centre"])
        await asyncio.sleep(reflex)
        return await self.act("take", card=card)

    async def _pong(self, n: int) -> None:
        await asyncio.sleep(self._late_ms / 1000)
        await self._socket.send(json.dumps({"type": "pong", "n": n}))

    async def _read(self) -> None:
        async for frame in self._socket:
            for message in json.loads(frame):
                if message["type"] == "snapshot":
                    self.view = message["view"]
                elif message["type"] == "event":
                    self.view = merge_patch(self.view, message["changes"])
                    if message["seat"] == self.view["you"] and message.get("id"):
                        self._answers[message["id"]] = message
                elif message["type"] == "ping" and self._pongs:
                    self._pong_tasks.append(asyncio.create_task(self._pong(message["n"])))
            async with self._changed:
                self._changed.notify_all()


async def play_table(
    players: list[Player], contests: int, rng: Random
) -> list[tuple[bool, bool, int]]:
    """For each contest: whether the fast player won, whether its reflex was quicker, the margin."""
    dealer, *rivals = players
    for player in players:
        await player.act("ready")
    for player in players:
        await player.until(lambda player=player: player.view["phase"] == "playing")  # type: ignore[misc]
        await player.act("pick_up", pile=0)
    for rival in rivals:
        await rival.act("discard", card=rival.view["hand"][0])

    results, card = [], dealer.view["hand"][0]
    for _ in range(contests):
        await asyncio.sleep(rng.uniform(0, 0.1))
        reflexes = [rng.gauss(REFLEX_SECONDS, REFLEX_SPREAD) for _ in rivals]
        grabs = [rival.grab(card, reflex) for rival, reflex in zip(rivals, reflexes, strict=True)]
        _, fast, slow = await asyncio.gather(dealer.act("discard", card=card), *grabs)
        won = fast["kind"] == "card_taken"
        results.append((won, reflexes[0] < reflexes[1], (slow if won else fast)["margin_ms"]))

        await rivals[not won].act("discard", card=card)
        await dealer.act("take", card=card)
        for rival in rivals:
            await rival.act("put_down")  # Refused, but by its answer the rival has caught up.
    return results


async def measure(servers: list[Server], options: argparse.Namespace) -> None:
    near, far = [
        await ping_answering_proxy(server.port) if options.proxy else server.port
        for server in servers
    ]
    ports = [near, await relay(near, options.fast), await relay(far, options.slow)]
    tables = []
    for game, accounts in [seat_players(servers[0], 3) for _ in range(TABLES)]:
        sockets = [
            connect(
                f"ws://127.0.0.1:{port}/ws/games/{game}/",
                additional_headers=each.headers,
                proxy=None,
            )
            for port, each in zip(ports, accounts, strict=True)
        ]
        seats = zip(sockets, (0, 0, options.late), strict=True)
        tables.append([Player(await socket, not options.silent, late) for socket, late in seats])
    each = options.contests // TABLES
    played = await asyncio.gather(
        *(play_table(table, each, Random(n)) for n, table in enumerate(tables))
    )
    results = [result for table in played for result in table]
    figures = {
        "round_trips_ms": [options.fast, options.slow],
        "late_ms": options.late,
        "contests": len(results),
        "fast_player_won": round(statistics.mean(won for won, _, _ in results), 3),
        "quicker_reflex_won": round(statistics.mean(won == due for won, due, _ in results), 3),
        "median_margin_ms": statistics.median(margin for _, _, margin in results),
    }
    print(json.dumps(figures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fast", type=int, default=10, help="round trip in ms")
    parser.add_argument("--slow", type=int, default=110, help="round trip in ms")
    parser.add_argument(
        "--late", type=int, default=0, help="the slow player answers `ping` this many ms late"
    )
    parser.add_argument("--proxy", action="store_true", help="add a proxy that answers ping frames")
    parser.add_argument("--contests", type=int, default=2000)
    parser.add_argument("--silent", action="store_true", help="answer no pings, so nobody is held")
    options = parser.parse_args()
    with ExitStack() as stack:
        os.environ["PILES_DATA_DIR"] = stack.enter_context(tempfile.TemporaryDirectory())
        servers = [
            Server(PILES_RATE_LIMITS="off", PILES_TRUSTED_PROXIES="127.0.0.1") for _ in range(2)
        ]
        for server in servers:
            stack.callback(server.start().stop)
        asyncio.run(measure(servers, options))


if __name__ == "__main__":
    main()
