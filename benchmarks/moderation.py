"""Times the moderators' pages on an empty data folder, which it fills.

    PILES_DATA_DIR=/tmp/cases python -m benchmarks.moderation 10000

The number is how many disputes to store. Pages are drawn in this process, without a server. It
needs the test requirements.
"""

# ruff: noqa: E402 - Django must be set up before its models are imported.
import os
import statistics
import sys
import time

import django

os.environ |= {"DJANGO_SETTINGS_MODULE": "piles_backend.settings", "PILES_RATE_LIMITS": "off"}
django.setup()

from django.db import connection, transaction

from games.log.bulk import store_games
from games.log.models import Game
from games.rules import commands as c
from piles_backend.server.services import migrate, running_services
from tests.support import disputes as d

RUNS = 7
LONG_GAME = 20_000
DISPUTES_A_GAME = 4
GAMES_A_BATCH = 50


def fill(disputes: int, players: list[d.Person], judge: d.Person) -> None:
    """In each game both seats dispute both calls. One case is ruled, and another is claimed."""
    for left in range(disputes // DISPUTES_A_GAME, 0, -GAMES_A_BATCH):
        with transaction.atomic():
            tables = [
                d.false_win(players[n : n + 2], ruleset=1) for n in range(min(left, GAMES_A_BATCH))
            ]
            for table in tables:
                ids = [d.dispute(table, seat, call=call) for seat in (0, 1) for call in (0, 1)]
                d.rule(table, ids[0], judge, "award", 1)
                table.do(c.ClaimDispute(ids[1], judge.pseudonym))
            store_games([table.steps for table in tables])


def long_case(players: list[d.Person]) -> str:
    """A dispute in a game of `LONG_GAME` events."""
    table = d.false_deal_table(players)
    while len(table.steps) < LONG_GAME:
        table.at += 5
        table.act(0, "pick_up", pile=0)
        table.act(0, "put_down")
    id = d.dispute(d.finish_falsely(table))
    d.stored(table)
    return id


def main(disputes: int) -> None:
    players = d.people(None, *(f"Guest {n}" for n in range(GAMES_A_BATCH + 1)))
    reader, judge = d.people(None, "Reader", "Judge", role="moderator")
    fill(disputes, players, judge)
    case = long_case(players[:8])
    connection.cursor().execute("ANALYZE")
    for person, path in (
        (reader, "/moderation/"),
        (reader, "/moderation/?page=999"),
        (reader, "/moderation/?outcome=too_late&simulated=false&status=free"),
        (reader, "/api/disputes/"),
        (reader, "/moderation/audit/"),
        (reader, f"/moderation/{case}/"),
        (reader, f"/moderation/{case}/moves/"),
        (reader, f"/moderation/players/{players[1].pseudonym}/"),
        (players[1], "/"),
    ):
        client, times = person.client, []
        for _ in range(RUNS):
            started = time.perf_counter()
            assert client.get(path).status_code == 200
            times.append((time.perf_counter() - started) * 1000)
        print(f"{path:<66} first {times[0]:5.0f} ms, median {statistics.median(times):5.0f} ms")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal():
        sys.exit(__doc__)
    with running_services():
        migrate()
        if Game.objects.exists():
            sys.exit("This database has games. Set PILES_DATA_DIR to a new folder.")
        main(int(sys.argv[1]))
