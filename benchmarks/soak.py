"""Keeps tables coming and going on one worker, and prints the worker's memory as time passes.

.venv/bin/python -m benchmarks.soak --minutes 60
"""

import argparse
import os
import statistics
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

from tests.faults.players import Crowd, Player, calling, confirming
from tests.faults.raw import megabytes
from tests.support.client import Account, http, seat_players
from tests.support.servers import Server, wait_until

PAUSE = 1.0
SAMPLES = 30


def host_a_table(server, crowd, rng):
    """One table's life, with a spectator and a reload. Returns its ending and its actions."""
    game, accounts = seat_players(server, rng.randint(2, 4), verification="players")
    if rng.random() < 0.1:
        for account in accounts:
            account.post(f"/api/games/{game}/leave/").raise_for_status()
        return "closed", 0

    if rng.random() < 0.3:
        accounts[0].post(f"/api/games/{game}/bots/", {"level": "hard"}).raise_for_status()
    tokens = [*(account.token for account in accounts), None]
    players = [crowd.add(Player(game, token, [server], confirming, PAUSE)) for token in tokens]
    time.sleep(rng.uniform(5, 10))
    crowd.remove(players[0])
    http.get(f"{server.url}/games/{game}/", headers=accounts[0].headers)
    crowd.add(players[0])
    time.sleep(rng.uniform(5, 10))

    ending = "abandoned"
    if rng.random() < 0.85:
        players[1].habit = calling
        ending = "finished"
        wait_until(lambda: is_over(players), timeout=120)
        accounts[0].get(f"/api/games/{game}/").raise_for_status()
    for player in players:
        crowd.remove(player)
    return ending, sum(player.last_id for player in players)


def is_over(players):
    """A bot may catch the false call, in which case the caller tries again."""
    return players[1].view["phase"] == "finished" or sum(len(each.sent) for each in players) > 400


def keep_hosting(server, crowd, seed, done, counts):
    rng = Random(seed)
    while not done.is_set():
        ending, actions = host_a_table(server, crowd, rng)
        counts.update({"tables": 1, ending: 1, "actions": actions})


def gauge(server, name):
    text = Account(server, token="").get("/metrics", headers={"Authorization": "Bearer soak"}).text
    return sum(float(line.split()[-1]) for line in text.splitlines() if line.startswith(name))


def soak(server, crowd, minutes, tables):
    done, counts, samples = threading.Event(), Counter(), []
    with ThreadPoolExecutor(tables) as pool:
        hosts = [pool.submit(keep_hosting, server, crowd, n, done, counts) for n in range(tables)]
        began = time.monotonic()
        print("minute  tables  actions  cached  sockets  memory (MB)", flush=True)
        try:
            while len(samples) < SAMPLES and not any(host.done() for host in hosts):
                minute = minutes * (len(samples) + 1) / SAMPLES
                time.sleep(max(began + minute * 60 - time.monotonic(), 0))
                samples.append((minute, megabytes(server)))
                print(
                    f"{minute:6.1f} {counts['tables']:7} {counts['actions']:8}"
                    f" {gauge(server, 'piles_tables'):7.0f} {gauge(server, 'piles_sockets'):8.0f}"
                    f" {samples[-1][1]:12.1f}",
                    flush=True,
                )
        finally:
            done.set()
        for host in hosts:
            host.result()
    slope, _ = statistics.linear_regression(*zip(*samples[SAMPLES // 2 :], strict=True))
    print(f"{dict(counts)}\nGrowth over the second half: {slope * 60:+.1f} MB an hour")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--tables", type=int, default=10, help="in play at once")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="piles-soak-") as folder, Crowd() as crowd:
        os.environ["PILES_DATA_DIR"] = folder
        server = Server(
            DATABASE_URL=None, REDIS_URL=None, PILES_RATE_LIMITS="off", PILES_METRICS_TOKEN="soak"
        )
        try:
            soak(server.start(), crowd, options.minutes, options.tables)
        finally:
            server.stop()
            print(f"The server's log:\n{server.output}")


if __name__ == "__main__":
    main()
