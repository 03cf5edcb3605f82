"""Times a table's moves while others keep the server busy, under `piles serve` with its defaults.

    python -m benchmarks.shield [--seconds 6] [--events 100000] [LOAD...]

For each kind of load, and for all at once, it prints the time from sending a move until its answer,
the most memory that the web process held, and the statuses that the load was answered with. The
load comes from a process of low priority, as it stands for other machines. It needs Linux, and uses
a temporary data folder, which it removes.
"""

import argparse
import asyncio
import json
import multiprocessing
import os
import re
import secrets
import statistics
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random, choice, randrange

import benchmarks.waits  # noqa: F401 - it sets Django up.

# isort: split
from django.db import connection
from websockets.asyncio.client import connect

from benchmarks.replays import long_game
from games.accounts.actions import create_guest, set_role
from games.log.bulk import store_games
from games.log.projections import runner
from games.log.sql import RESULTS_CHANNEL
from games.rules.options import Options
from games.simulation.match import Match
from piles_backend.server.limits import shared_redis
from piles_backend.server.services import migrate, running_services
from replays.viewer.recording import PAGE_EVENTS
from tests.support.client import Socket, seat_players
from tests.support.servers import Server

MOVES_A_SECOND = 70
"""From two seats, each of which may send 40."""
GAMES = 40
QUERY = "SELECT kind, count(*) FROM analytics.events GROUP BY kind"
CSRF = "a" * 32


@dataclass
class Site:
    port: int
    games: list[str]
    long_game: str
    long_events: int
    analysts: list[str]

    async def ask(self, request: str, headers: str = "", body: str = "") -> str:
        """Reads the whole answer, and returns its status."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            writer.write(
                f"{request} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n{headers}"
                f"Accept-Encoding: gzip\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            status = (await reader.readline())[9:12].decode()
            while await reader.read(2**16):
                pass
            return status
        finally:
            writer.close()


async def schema(site: Site) -> str:
    return await site.ask("GET /api/schema/")


async def pages(site: Site) -> str:
    game = choice(site.games)
    paths = "/", "/rules/", "/leaderboard/", f"/games/{game}/", f"/replays/{game}/"
    return await site.ask(f"GET {choice(paths)}")


async def replays(site: Site) -> str:
    """Random moments, so that few answers come from the cache."""
    game, events = choice([(site.long_game, site.long_events), (choice(site.games), 100)])
    routes = (
        f"timeline/?after={randrange(max(events - PAGE_EVENTS, 100))}",
        f"frames/?seq={randrange(events)}",
        f"journey/?card=tshirt-striped:red&seat={randrange(4)}",
        "file/",
    )
    return await site.ask(f"GET /api/replays/{game}/{choice(routes)}")


async def reviews(site: Site) -> str:
    game = choice([site.long_game, *site.games])
    return await site.ask(f"GET {choice(['', '/api'])}/replays/{game}/review/?seat={randrange(4)}")


async def sign_ins(site: Site) -> str:
    """An unknown username costs the same hash as a known one, and meets no account's limit."""
    form = f"username=u{secrets.token_hex(4)}&password=wrong&csrfmiddlewaretoken={CSRF}"
    headers = f"Cookie: csrftoken={CSRF}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
    return await site.ask("POST /account/sign-in/", headers, form)


async def console(site: Site) -> str:
    headers = f"Authorization: Token {choice(site.analysts)}\r\nContent-Type: application/json\r\n"
    return await site.ask("POST /api/analytics/query/", headers, json.dumps({"sql": QUERY}))


async def spectators(site: Site) -> str:
    """Each opens a finished game, and leaves once it has the first message."""
    game = choice([site.long_game, *site.games])
    async with connect(f"ws://127.0.0.1:{site.port}/ws/games/{game}/", proxy=None) as socket:
        first = json.loads(await socket.recv())[0]
    return first.get("code", first["type"])


Visit = Callable[[Site], Awaitable[str]]
VISITORS: dict[Visit, int] = {
    schema: 30,
    pages: 30,
    replays: 30,
    reviews: 12,
    sign_ins: 12,
    console: 4,
    spectators: 12,
}
LOADS = [*(visit.__name__ for visit in VISITORS), "projections"]


def make_load(site: Site, loads: list[str], pipe: Connection) -> None:
    """Runs until it is sent anything, and then sends back how often each status came."""
    os.nice(10)
    statuses: Counter[str] = Counter()

    async def keep_visiting(visit: Visit) -> None:
        while True:
            try:
                statuses[await visit(site)] += 1
            except OSError as error:
                statuses[type(error).__name__] += 1

    async def run() -> None:
        visits = [v for v, count in VISITORS.items() if v.__name__ in loads for _ in range(count)]
        tasks = [asyncio.create_task(keep_visiting(visit)) for visit in visits]
        await asyncio.to_thread(pipe.recv)
        pipe.send(dict(sorted(statuses.items())))
        for task in tasks:
            if task.done():
                task.result()

    asyncio.run(run())


def time_moves(sockets: list[Socket], seconds: float) -> list[float]:
    times, end = [], time.perf_counter() + seconds
    while (began := time.perf_counter()) < end:
        socket = sockets[len(times) % 2]
        socket.messages.clear()
        answer = socket.act("put_down") if "hand" in socket.view else socket.act("pick_up", pile=0)
        times.append(time.perf_counter() - began)
        assert answer["kind"] != "action_refused", answer
        time.sleep(max(1 / MOVES_A_SECOND - times[-1], 0))
    return times


def web_process(server: Server) -> Path:
    [pid] = (pid for pid in server.pids() if os.getpriority(os.PRIO_PROCESS, pid) > os.nice(0))
    return Path(f"/proc/{pid}")


def measure(server: Server, site: Site, label: str, loads: list[str], seconds: float) -> None:
    """The load gets going during the table's countdown."""
    for counter in shared_redis().scan_iter("piles:rate:*"):  # Each load gets its whole allowance.
        shared_redis().delete(counter)
    game, accounts = seat_players(server)
    sockets = [account.connect(game) for account in accounts]
    web = web_process(server)
    (web / "clear_refs").write_text("5")  # Resets its peak memory.
    if "projections" in loads:
        runner.start_over()
        with connection.cursor() as cursor:
            cursor.execute(f"NOTIFY {RESULTS_CHANNEL}")
    ours, theirs = multiprocessing.Pipe()
    load = multiprocessing.get_context("fork").Process(target=make_load, args=(site, loads, theirs))
    load.start()
    try:
        for socket in sockets:
            socket.send("ready")
        for socket in sockets:
            socket.wait_for_phase("playing")
        times = time_moves(sockets, seconds)
        ours.send("stop")
        statuses = ours.recv()
        assert not statuses.pop("", 0), "a request got no answer"
    finally:
        load.kill()
        load.join()
    if "projections" in loads:
        statuses["projections still behind"] = len(runner.behind(runner.last_position()))
    median, p99 = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    [peak] = re.findall(r"VmHWM:\s+(\d+)", (web / "status").read_text())
    figures = f"median {median * 1000:5.1f} ms, p99 {p99 * 1000:5.1f} ms of {len(times):3} moves"
    print(f"{label:<12}{figures}; web {int(peak) // 1024:4} MB; {statuses or ''}", flush=True)
    for socket in sockets:
        socket.close()
    wait_until_quiet(web)


def wait_until_quiet(process: Path) -> None:
    """So that what one load left in line is not counted against the next."""

    def ticks() -> int:
        return sum(map(int, (process / "stat").read_text().rpartition(")")[2].split()[11:13]))

    for _ in range(100):
        before = ticks()
        time.sleep(0.3)
        if ticks() - before < 3:
            return


def prepare(port: int, events: int) -> Site:
    matches = [
        Match(["hard"] * 4, Options(), 1_790_000_000_000, Random(seed)).finish()
        for seed in range(GAMES)
    ]
    long = long_game(events, 0)
    store_games([each.steps for each in (*matches, long)])
    analysts = [create_guest() for _ in range(20)]
    for analyst, _ in analysts:
        set_role(analyst, "analyst")
    games, tokens = [each.head.game for each in matches], [token.key for _, token in analysts]
    return Site(port, games, long.game, long.state.seq, tokens)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seconds", type=float, default=6, help="of moves, for each load")
    parser.add_argument("--events", type=int, default=100_000, help="in the long game")
    parser.add_argument("loads", nargs="*", help=f"any of {', '.join(LOADS)}, mix")
    asked = parser.parse_args()
    if unknown := set(asked.loads) - {*LOADS, "mix"}:
        parser.error(f"there is no load called {', '.join(unknown)}")
    with running_services():
        migrate()
        server = Server(PILES_RATE_LIMITS=None, DJANGO_SETTINGS_MODULE=None)
        site = prepare(server.port, asked.events)
        server.start()
        try:
            for name in ("idle", *(asked.loads or (*LOADS, "mix"))):
                measure(server, site, name, LOADS if name == "mix" else [name], asked.seconds)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
