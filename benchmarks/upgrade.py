"""Times the upgrade of a data folder, which the last release first fills with simulated games.

    PILES_DATA_DIR=/tmp/big python -m benchmarks.upgrade 10000

The folder must be new. It is left ready for `benchmarks.analytics_scale`.
"""

import logging
import statistics
import sys
import time

from tests.support.client import start_game
from tests.support.installations import released
from tests.support.servers import Server, run_piles


def fill(games: int) -> None:
    flags = "--games", games, "--seed", 1, "--disputes", games // 30
    run_piles("simulate", *flags, command=released()).check_returncode()


def upgrade() -> None:
    # This sets Django up, which must not see the folder before the release has made it.
    from benchmarks.analytics_scale import move_times, show, timed
    from games.log.models import Event
    from games.log.projections import runner
    from piles_backend.server.services import running_services

    logging.getLogger("httpx").setLevel(logging.WARNING)
    server, began = Server(), time.monotonic()
    try:
        show("The first start, with its migrations", f"{timed(server.start):.1f} s")
        with running_services():
            waits = statistics.quantiles(move_times(start_game(server)[2]), n=100)
            still = len(runner.behind(runner.last_position()))
            show(f"A move, with {still} projections behind", f"p99 {waits[98]:.1f} ms")
            while runner.behind(runner.last_position()):
                time.sleep(1)
            show("Every projection has caught up", f"{time.monotonic() - began:.0f} s")
            show("Events", f"{Event.objects.count():,}")
    finally:
        server.stop()


if __name__ == "__main__":
    fill(int(sys.argv[1]))
    upgrade()
