"""Times the viewer in Chromium, on a private server: `python -m benchmarks.replays`."""

import os
import statistics
import tempfile
from random import Random

import django
from playwright.sync_api import sync_playwright

from tests.support.chromium import system_chromium
from tests.support.servers import Server

SIZES = (2_000, 20_000)
OPENINGS = 5
SEEKS = 40

# Each settles, with a time in milliseconds, once the table has been painted.
PAINTED = """() => new Promise((resolve) => {
    const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    new MutationObserver(painted).observe(document, {subtree: true, attributeFilter: ["data-seq"]});
})"""
SEEK = f"""async (share) => {{
    const slider = document.getElementById("slider");
    const [began, painted] = [performance.now(), ({PAINTED})()];
    slider.value = share;
    slider.dispatchEvent(new Event("input"));
    return await painted - began;
}}"""


def long_game(events, seed):
    """Eight people exchange cards at random until the time runs out. It has no stalemate."""
    from games.rules.deal import shuffling
    from games.rules.rulesets import RULESET_1
    from tests.support.table import Table

    rng = Random(seed)
    table = Table(8, shuffling(rng), ruleset=1, idle_rule=False).start()
    while table.state.seq < events - 1:
        table.at += (RULESET_1.time_limit - 1) // events
        seat = table.state.seat(rng.randrange(8))
        if seat.hand is None:
            table.act(seat.number, "pick_up", pile=rng.randrange(6))
        elif len(seat.hand) == 3:
            table.act(seat.number, "take", card=rng.choice([*filter(None, table.state.centre)]))
        elif rng.random() < 0.6:
            table.act(seat.number, "discard", card=rng.choice(seat.hand))
        else:
            table.act(seat.number, "put_down")
    table.wait(RULESET_1.time_limit)
    return table


def measure(browser, server, games):
    """Each game is new to the server, and each page starts with an empty cache."""
    openings = []
    for game in games:
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.add_init_script(f"window.opened = ({PAINTED})()")
        page.goto(f"{server.url}/replays/{game}/")
        openings.append(page.evaluate("window.opened"))
        if game != games[-1]:
            page.close()
    shares = Random(0).sample(range(1, SEEKS + 1), SEEKS)
    seeks = [page.evaluate(SEEK, share / SEEKS) for share in shares]
    page.close()
    return openings, seeks


def main():
    django.setup()
    from games.log.bulk import store_games
    from piles_backend.server.services import migrate, running_services

    with running_services():
        migrate()
        games = {size: [] for size in SIZES}
        for size in SIZES:
            for seed in range(OPENINGS):
                table = long_game(size, seed)
                store_games([table.steps])
                games[size].append(table.game)
        server = Server().start()
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=system_chromium())
                for size in SIZES:
                    timed = measure(browser, server, games[size])
                    for what, times in zip(("opens", "seeks"), timed, strict=True):
                        median, worst = statistics.median(times), max(times)
                        print(f"{size:,} events: {what} in {median:.0f} ms (worst {worst:.0f})")
        finally:
            server.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="piles_backend.settings", PILES_DATA_DIR=folder)
        for variable in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(variable, None)
        main()
