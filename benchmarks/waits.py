"""Times what users wait for, other than moves, each on a small and a ten times larger input.

    python -m benchmarks.waits [start] [join] [reconnect] [spectators] [bots] [memory] [commands]

It uses a temporary data folder, and removes it.
"""

# ruff: noqa: E402 - Django must be set up before its models are imported.
import asyncio
import json
import logging
import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
logging.disable(logging.INFO)

from django.db import transaction
from django.utils.timezone import now
from websockets.asyncio.client import connect

from games.accounts.models import Player
from games.log import history
from games.log.bulk import store_games
from games.log.models import Event, Game
from games.log.records import fold, origin
from piles_backend.server.services import migrate, running_services
from piles_backend.server.serving.listener import raise_open_files_limit
from tests.faults import raw
from tests.support.client import Account, Socket, seat_players, start_game
from tests.support.servers import Server, run_piles
from tests.support.table import Table, card

RUNS = 5


def show(label: str, figure: str) -> None:
    print(f"{label:<62}{figure}", flush=True)


def timed(job: Callable[..., object], *arguments: Any) -> float:
    started = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - started


def spread(seconds: list[float]) -> str:
    ordered = sorted(seconds)
    p99 = ordered[min(len(ordered) - 1, int(len(ordered) * 0.99))]
    label = "p99" if len(ordered) >= 100 else "worst"
    return f"median {statistics.median(ordered) * 1000:.1f} ms, {label} {p99 * 1000:.1f} ms"


@contextmanager
def serving() -> Iterator[Server]:
    server = Server().start()
    try:
        yield server
    finally:
        server.stop()


def cpu_seconds(server: Server) -> float:
    """Of the server's own processes, without Postgres and Redis."""
    ticks = 0
    for pid in server.pids():
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        ticks += int(fields[11]) + int(fields[12])
    return ticks / os.sysconf("SC_CLK_TCK")


def move_times(socket: Socket, moves: int) -> list[float]:
    times = []
    for n in range(moves):
        socket.messages.clear()
        started = time.perf_counter()
        socket.answer(socket.send("put_down") if n % 2 else socket.send("pick_up", pile=0))
        times.append(time.perf_counter() - started)
        time.sleep(0.02)
    return times


def start() -> None:
    """With the private servers stopped in between, as for someone who runs it now and then."""
    server = Server(PILES_DATA_DIR=Path(os.environ["PILES_DATA_DIR"]) / "start")
    times = []
    for _ in range(RUNS + 1):
        times.append(timed(server.start))
        server.stop()
    show("First start, with a new data folder", f"{times[0]:.2f} s")
    show("Warm start", spread(times[1:]))


def join() -> None:
    with serving() as server:
        for tables in 100, 1000:
            times = []
            for _ in range(tables):
                game, _ = seat_players(server, 1)
                times.append(timed(sit_down, server, game))
            show(f"New guest, seat and snapshot, at {tables:,} tables", spread(times))


def sit_down(server: Server, game: str) -> None:
    guest = Account(server)
    guest.join(game)
    raw.open_socket(server, game, guest.token).close()


def reconnect() -> None:
    with serving() as server:
        accounts = [Account(server) for _ in range(4)]
        players = [Player.objects.get(auth_token=each.token).pseudonym for each in accounts]
        for events in 2_000, 20_000:
            times = []
            for _ in range(RUNS):
                table = Table(players, idle_rule=False).start()
                while table.state.seq < events:
                    seat = table.state.seq // 4 % 4
                    table.swap(seat, 0, card(seat * 6), card(seat * 6))
                with transaction.atomic():
                    store_games([table.steps])
                    Game.objects.filter(id=table.game).update(ended_at=now())  # Or it is swept in.
                times.append(timed(accounts[0].connect, table.game))
            show(f"Reconnecting to a game of {events:,} events, not loaded", spread(times))


def spectators() -> None:
    with serving() as server:
        for count in 50, 500:
            game, _, [player, _] = start_game(server)
            times = asyncio.run(watch(f"{server.ws_url}/ws/games/{game}/", player, count))
            show(f"A move reaching the last of {count} spectators", spread(times))


async def watch(url: str, player: Socket, count: int) -> list[float]:
    sockets = await asyncio.gather(*(connect(url, proxy=None) for _ in range(count)))

    async def hear(socket: Any, id: int) -> None:
        while not any(message.get("id") == id for message in json.loads(await socket.recv())):
            pass

    times = []
    for n in range(200):
        started = time.perf_counter()
        id = player.send("put_down") if n % 2 else player.send("pick_up", pile=0)
        for socket in sockets:
            await hear(socket, id)
        times.append(time.perf_counter() - started)
    await asyncio.gather(*(socket.close() for socket in sockets))
    return times


def bots() -> None:
    for count in 50, 500:
        with serving() as server:
            tables = [with_three_bots(server) for _ in range(count)]
            _, _, [player, _] = start_game(server)
            with all_ready(server, tables):
                time.sleep(4)
                began, cpu, events = time.monotonic(), cpu_seconds(server), Event.objects.count()
                times = move_times(player, 500)
                seconds = time.monotonic() - began
                load = f"{(Event.objects.count() - events) / seconds:.0f} events/s"
                load += f", worker at {(cpu_seconds(server) - cpu) / seconds:.0%}"
            show(f"A move beside {count} tables of 3 hard bots", f"{spread(times)} ({load})")


def with_three_bots(server: Server) -> tuple[str, list[Account]]:
    game, [host] = seat_players(server, 1)
    for _ in range(3):
        host.post(f"/api/games/{game}/bots/", {"level": "hard"}).raise_for_status()
    return game, [host]


@contextmanager
def all_ready(server: Server, tables: list[tuple[str, list[Account]]]) -> Iterator[None]:
    """Bare sockets, which cost the measuring process nothing. The server keeps them for 30 s."""
    with ExitStack() as stack:
        for game, accounts in tables:
            for account in accounts:
                line = stack.enter_context(raw.open_socket(server, game, account.token))
                line.sendall(raw.frame(b'{"id": 1, "type": "ready"}'))
        yield


def memory() -> None:
    with serving() as server:
        tables = [seat_players(server, 4) for _ in range(500)]
        with all_ready(server, tables[:50]):
            small = raw.megabytes(server)
            with all_ready(server, tables[50:]):
                each = (raw.megabytes(server) - small) * 1024 / 1800
        show("Memory for each further socket, from 200 to 2,000", f"{each:.0f} KB")


def commands() -> None:
    for games in 200, 2000:
        folder = Path(os.environ["PILES_DATA_DIR"]) / f"games-{games}"
        for command in ["simulate", "--games", games, "--seed", 1], ["verify"], ["rebuild"]:
            started = time.perf_counter()
            done = run_piles(*command, PILES_DATA_DIR=folder)
            done.check_returncode()
            seconds = time.perf_counter() - started
            show(f"piles {command[0]}, {games:,} games", f"{seconds:.1f} s: {done.stdout.strip()}")

    run_piles("simulate", "--games", 200, "--seed", 2).check_returncode()
    logs = {game: list(history.records(game)) for game in history.all_games()}
    seconds = min(
        timed(lambda: [fold(origin(game), log) for game, log in logs.items()]) for _ in range(RUNS)
    )
    show("The fold, decoding included", f"{sum(map(len, logs.values())) / seconds:,.0f} events/s")


if __name__ == "__main__":
    parts = {
        part.__name__: part for part in (start, join, reconnect, spectators, bots, memory, commands)
    }
    raise_open_files_limit()
    with running_services():
        migrate()
        for name in sys.argv[1:] or parts:
            parts[name]()
