"""Times the ratings' rebuild, a refund and the leaderboard, on an empty data folder that it fills.

    PILES_DATA_DIR=/tmp/ratings python -m benchmarks.ratings_scale

Pages are drawn in this process, without a server. It needs Linux and the test requirements.
"""

# ruff: noqa: E402 - Django must be set up before its models are imported.
import os
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random

import django

os.environ |= {"DJANGO_SETTINGS_MODULE": "piles_backend.settings", "PILES_RATE_LIMITS": "off"}
django.setup()

from django.db import connection
from django.test import Client
from django.utils import timezone

from games.accounts import actions
from games.accounts.models import Player
from games.log import projections
from games.log.bulk import store_games
from games.log.projections import runner
from games.ratings.formula import SETTLED_AFTER
from games.ratings.models import RatedSeat, Rating
from games.ratings.projection import RATINGS_PROJECTION
from piles_backend.server.services import migrate, running_services
from tests.games.ratings.quick import QuickTable

PLAYERS = 100_000
GAMES = (200, 400, 1600)
RUNS = 21


def processor_seconds() -> float:
    """Of this process and its Postgres backend. Unlike the clock, it ignores other programs."""
    backend = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat")
    return time.process_time() + int(backend.read_text().split()[0]) / 1e9


def measure(work: Callable[[], object]) -> tuple[float, float]:
    """Milliseconds of processor time, and on the clock."""
    used, began = processor_seconds(), time.perf_counter()
    work()
    return 1000 * (processor_seconds() - used), 1000 * (time.perf_counter() - began)


def time_rebuilds(players: list[Player], rng: Random) -> None:
    """The first player wins every fourth game."""
    for stored, games in pairwise((0, *GAMES)):
        tables = []
        for number in range(stored, games):
            sitters = rng.sample(players[1:], 4)
            tables.append(QuickTable(sitters[0] if number % 4 else players[0], *sitters[1:]))
            tables[-1].call(0)
        projections.REGISTERED.clear()
        store_games([table.steps for table in tables])
        projections.register(RATINGS_PROJECTION)
        connection.cursor().execute("ANALYZE")
        runner.start_over()
        used, clock = measure(runner.catch_up)
        assert RatedSeat.objects.count() == 4 * games
        print(
            f"rating {games} games: {used / games:.1f} ms each ({clock / games:.1f} by the clock)"
        )
    used, clock = measure(lambda: actions.suspend(players[0]))
    print(f"suspending the winner of {games // 4} games: {used:.0f} ms ({clock:.0f} by the clock)")


def time_leaderboard(players: list[Player], rng: Random) -> None:
    """Everyone is listed, and the viewer is last, so that their rank counts all the others."""
    settled = {"games": SETTLED_AFTER, "listed": True, "played_at": timezone.now()}
    points = [*(max(200, round(rng.gauss(1200, 250))) for _ in players[1:]), 100]
    rows = (Rating(player=p, points=n, **settled) for p, n in zip(players, points, strict=True))
    Rating.objects.bulk_create(rows, 5000)
    connection.cursor().execute("VACUUM ANALYZE")
    last = Client(HTTP_HOST="localhost")
    last.force_login(players[-1])
    for who, client in (("a visitor", Client(HTTP_HOST="localhost")), ("the last player", last)):
        for path in ("/leaderboard/", "/api/leaderboard/"):
            assert client.get(path).status_code == 200
            times = [measure(partial(client.get, path)) for _ in range(RUNS)]
            used, clock = map(statistics.median, zip(*times, strict=True))
            print(f"{path} for {who}: median {used:.1f} ms ({clock:.1f} by the clock)")


if __name__ == "__main__":
    with running_services():
        migrate()
        accounts = (Player(username=f"p{n}", name="P") for n in range(PLAYERS))
        everyone = Player.objects.bulk_create(accounts, 5000)
        time_leaderboard(everyone, Random(0))
        time_rebuilds(everyone, Random(0))
