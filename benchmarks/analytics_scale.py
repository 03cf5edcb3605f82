"""Times the analysts' pages, examples and exports on whatever games are stored.

    export PILES_DATA_DIR=/tmp/big
    piles simulate --games 10000 --seed 1 --disputes 200
    python -m benchmarks.analytics_scale [size] [pages] [examples] [exports] [live]

It needs psql and the test requirements, and adds two accounts and a game to the database.
"""

# ruff: noqa: E402 - Django must be set up before its models are imported.
import logging
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

import django

os.environ |= {"DJANGO_SETTINGS_MODULE": "piles_backend.settings", "PILES_RATE_LIMITS": "off"}
django.setup()

from django.conf import settings
from django.db.models import Count
from django.test import Client

from games.accounts.actions import create_guest, set_role
from games.accounts.models import Player
from piles_backend.server.services import migrate, running_services
from replays.analytics import logins
from replays.analytics.examples import EXAMPLES
from replays.analytics.export.formats import FORMATS
from tests.support.client import Account, Socket, start_game
from tests.support.servers import PILES, Server

RUNS = 5
MOVES = 600
HEAVY = "SELECT count(DISTINCT md5(e::text)) FROM analytics.events e, generate_series(1, 100)"


def show(label: str, figure: str) -> None:
    print(f"{label:<58}{figure}", flush=True)


def timed(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def size(server: Server, analyst: Player) -> None:
    database = logins.owner_connection()
    [(games, events)] = database.execute("SELECT count(*), sum(last_seq) FROM analytics.games")
    show("Finished games", f"{games:,}, with {events:,} events")
    derived = ["games_game", "games_seat", "games_call", "games_dispute"]
    for label, function, tables in (
        ("the log's rows", "pg_table_size", ["games_event"]),
        ("the log's index", "pg_indexes_size", ["games_event"]),
        ("derived tables", "pg_total_relation_size", derived),
        ("the dashboard's", "pg_total_relation_size", ["analytics_tally", "analytics_mixup"]),
        ("reviews", "pg_total_relation_size", ["review_game", "review_seat"]),
    ):
        query = f"SELECT sum({function}(name)) FROM unnest(%s::regclass[]) name"
        [(taken,)] = database.execute(query, [tables])
        show(f"Bytes an event: {label}", f"{taken / events:.1f}")


def pages(server: Server, analyst: Player) -> None:
    busiest = Player.objects.annotate(played=Count("seats")).order_by("-played")[0]
    for path, player in (
        ("/analytics/", analyst),
        ("/analytics/?since=30+days+ago&players=4&variant=false", analyst),
        ("/api/analytics/events/", analyst),
        ("/api/analytics/events/?kind=piles_called", analyst),
        ("/", busiest),
        ("/api/games/", busiest),
        ("/profile/", busiest),
        ("/leaderboard/", busiest),
    ):
        browser = Client()
        browser.force_login(player)
        name = settings.SESSION_COOKIE_NAME
        cookie = {"Cookie": f"{name}={browser.cookies[name].value}"}

        def fetch(path: str = path, cookie: dict[str, str] = cookie) -> None:
            Account(server, token="").get(path, headers=cookie).raise_for_status()

        times = [1000 * timed(fetch) for _ in range(RUNS)]
        show(path, f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
    show("Games on that profile", f"{busiest.played:,}")


def examples(server: Server, analyst: Player) -> None:
    account = Account(server, token=analyst.auth_token.key)
    for question, sql in EXAMPLES.items():
        answer = account.post("/api/analytics/query/", {"sql": sql}).raise_for_status()
        show(question, f"{answer.elapsed.total_seconds():.2f} s")


def run(*command: str) -> tuple[float, float]:
    """A command's seconds, and its peak memory in MB."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(command)}")
    megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return time.perf_counter() - started, usage.ru_maxrss / megabyte


def exports(server: Server, analyst: Player) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "events"

        def copy(table: str) -> float:
            statement = f"COPY (SELECT * FROM {table}) TO STDOUT (FORMAT csv)"
            seconds, _ = run("psql", "-X", settings.DATABASE_URL, "-c", statement, "-o", str(file))
            show(f"COPY of {table} by psql", f"{seconds:.1f} s, {file.stat().st_size / 1e6:.0f} MB")
            file.unlink()
            return seconds

        log, view = copy("games_event"), copy("analytics.events")
        for format in FORMATS:
            seconds, memory = run(*PILES, "export", "--format", format, "--output", str(file))
            show(
                f"piles export --format {format}, with start-up",
                f"{seconds:.1f} s, {seconds / view:.2f} x the view's COPY, {seconds / log:.2f} x "
                f"the log's, peak {memory:.0f} MB, file {file.stat().st_size / 1e6:.0f} MB",
            )
            file.unlink()


def move_times(sockets: list[Socket]) -> list[float]:
    """In milliseconds, at a table of two."""

    def move(number: int) -> float:
        time.sleep(0.01)
        player = sockets[number % 2]
        action = ("put_down", {}) if "hand" in player.view else ("pick_up", {"pile": 0})
        return 1000 * timed(lambda: player.act(action[0], **action[1]))

    return [move(number) for number in range(MOVES)]


def live(server: Server, analyst: Player) -> None:
    """A player's wait for each action's answer, while the console runs heavy queries."""
    account = Account(server, token=analyst.auth_token.key)
    _, _, sockets = start_game(server)
    for queries in (0, 1, logins.console_login().connections):
        heavy = [
            threading.Thread(target=account.post, args=("/api/analytics/query/", {"sql": HEAVY}))
            for _ in range(queries)
        ]
        for thread in heavy:
            thread.start()
        waits = statistics.quantiles(move_times(sockets), n=100)
        running = sum(thread.is_alive() for thread in heavy)
        show(
            f"An action, beside {running} heavy queries",
            f"p50 {waits[49]:.1f} ms, p99 {waits[98]:.1f} ms",
        )
        for thread in heavy:
            thread.join()
    for socket in sockets:
        socket.close()


def main(names: list[str]) -> None:
    parts = {part.__name__: part for part in (size, pages, examples, exports, live)}
    if not parts.keys() >= set(names):
        sys.exit(__doc__)
    logging.getLogger("httpx").setLevel(logging.WARNING)
    with running_services():
        migrate()
        logins.provide(logins.owner_connection(), logins.console_login())
        logins.owner_connection().execute("VACUUM ANALYZE")
        analyst, _ = create_guest("Benchmark")
        set_role(analyst, "analyst")
        server = Server().start()
        try:
            for name in names or parts:
                parts[name](server, analyst)
        finally:
            server.stop()
            analyst.delete()


if __name__ == "__main__":
    main(sys.argv[1:])
