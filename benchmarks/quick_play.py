"""Times crowds that all press Play at once on two workers, and checks where they end up.

    python -m benchmarks.quick_play [PRESSES...]

Each crowd gets a new server. It uses a temporary data folder, and removes it.
"""

import asyncio
import json
import sys
import time
from collections import Counter
from typing import Any

from benchmarks.waits import show, spread  # It sets Django up.

# isort: split
from games.accounts.actions import create_guest
from games.log.models import Game, Seat
from piles_backend.server.services import migrate, running_services
from piles_backend.server.serving.listener import raise_open_files_limit
from tests.support.servers import Server, wait_until


async def ask(port: int, request: str, token: str) -> tuple[Any, float, int]:
    """The answer, how long it took, and how often a 503 made it ask again."""
    started = time.perf_counter()
    for repeats in range(5):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(
            f"{request} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
            f"Authorization: Token {token}\r\n\r\n".encode()
        )
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if not head.startswith(b"HTTP/1.1 503"):
            return json.loads(body), time.perf_counter() - started, repeats
    raise TimeoutError("the server stayed unavailable")


async def at_once(port: int, request: str, tokens: list[str]) -> list[tuple[Any, float, int]]:
    return await asyncio.gather(*(ask(port, request, token) for token in tokens))


def crowd(size: int) -> None:
    guests = [create_guest("") for _ in range(size)]
    tokens = [token.key for _, token in guests]
    server = Server("--workers", 2).start()
    try:
        plain = asyncio.run(at_once(server.port, "GET /api/me/", tokens))
        answers, times, repeats = zip(
            *asyncio.run(at_once(server.port, "POST /api/quick-play/", tokens)), strict=True
        )
        games = Game.objects.filter(id__in={each["id"] for each in answers})
        wait_until(lambda: not games.filter(dealt_at=None).exists())
    finally:
        server.stop()

    told = [(guest.pseudonym, each["id"]) for (guest, _), each in zip(guests, answers, strict=True)]
    seats = Seat.objects.filter(player_id__in=[player for player, _ in told])
    seated = [(player, str(game)) for player, game in seats.values_list("player_id", "game_id")]
    sizes = Counter(Counter(game for _, game in seated).values())
    longest = max(dealt - made for made, dealt in games.values_list("created_at", "dealt_at"))
    show(f"{size:,} presses at once", f"all in {max(times):.1f} s; {spread(list(times))}")
    show("  as many of GET /api/me/, to compare", f"all in {max(s for _, s, _ in plain):.1f} s")
    show("  repeated after a 503", str(sum(repeats)))
    show("  each has one seat, where they were told", str(Counter(told) == Counter(seated)))
    show("  tables, by their number of people", str(dict(sorted(sizes.items()))))
    show("  longest wait for a deal, with nobody connecting", f"{longest.total_seconds():.1f} s")
    Game.objects.filter(ended_at=None).delete()  # Or the next server would play these on.


if __name__ == "__main__":
    raise_open_files_limit()
    with running_services():
        migrate()
        for presses in sys.argv[1:] or (100, 1000):
            crowd(int(presses))
