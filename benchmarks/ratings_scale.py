"""Times the ratings' rebuild, a refund and the leaderboard, on an empty data folder that it fills.

    PILES_DATA_DIR=/tmp/ratings python -m benchmarks.ratings_scale

Pages are drawn in this process, without a server. It needs the test requirements.
"""

# ruff: noqa: E402 - Django must be set up before its models are imported.
import os
import statistics
import time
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
GAMES = (500, 1000, 2000)
RUNS = 21


def time_rebuilds(players: list[Player], rng: Random) -> None:
    """The first player wins every fourth game."""
    projections.REGISTERED = runner.REGISTERED = {"ratings": RATINGS_PROJECTION}
    stored = 0
    for games in GAMES:
        for number in range(stored, games):
            sitters = rng.sample(players[1:], 4)
            table = QuickTable(sitters[0] if number % 4 else players[0], *sitters[1:])
            table.call(0)
            store_games([table.steps])
        stored = games
        runner.start_over()
        began = time.perf_counter()
        runner.catch_up()
        seconds = time.perf_counter() - began
        assert RatedSeat.objects.count() == 4 * games
        print(f"rating {games} games again: {seconds:.1f} s, {1000 * seconds / games:.1f} ms each")
    began = time.perf_counter()
    actions.suspend(players[0])
    print(f"suspending the winner of {stored // 4} games: {time.perf_counter() - began:.2f} s")


def time_leaderboard(players: list[Player], rng: Random) -> None:
    """Everyone is listed, and the viewer is last, so that their rank counts all the others."""
    Rating.objects.all().delete()
    settled = {"games": SETTLED_AFTER, "listed": True, "played_at": timezone.now()}
    points = [*(max(200, round(rng.gauss(1200, 250))) for _ in players[1:]), 100]
    rows = (Rating(player=p, points=n, **settled) for p, n in zip(players, points, strict=True))
    Rating.objects.bulk_create(rows, 5000)
    connection.cursor().execute("ANALYZE")
    last = Client(HTTP_HOST="localhost")
    last.force_login(players[-1])
    for who, client in (("a visitor", Client(HTTP_HOST="localhost")), ("the last player", last)):
        for path in ("/leaderboard/", "/api/leaderboard/"):
            times = []
            for _ in range(RUNS):
                began = time.perf_counter()
                assert client.get(path).status_code == 200
                times.append(1000 * (time.perf_counter() - began))
            print(f"{path} for {who}: median {statistics.median(times):.1f} ms")


if __name__ == "__main__":
    with running_services():
        migrate()
        accounts = (Player(username=f"p{n}", name="P") for n in range(PLAYERS))
        everyone = Player.objects.bulk_create(accounts, 5000)
        time_rebuilds(everyone, Random(0))
        time_leaderboard(everyone, Random(0))
