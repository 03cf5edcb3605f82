"""How soon a press shows, on a slow phone with a slow link at a busy table.

    python -m benchmarks.press_to_paint [--round-trip MS] [--slowdown TIMES] [--rounds N]

Chromium plays one of eight seats by touch, through a relay that delays every byte. Seven scripts
make four actions a second each. A round is a switch of pile, a discard and a take. A press is timed
from the finger lifting until the page has painted the first frame that shows its cards. `on_screen`
runs on until the frame is presented, by the browser's Event Timing, which rounds to 8 ms.
"""

import argparse
import asyncio
import json
import os
import statistics
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from random import Random

from playwright.async_api import Locator, Page, async_playwright, expect
from websockets.asyncio.client import connect

from benchmarks.fair_grabs import Player, relay
from tests.support.chromium import system_chromium
from tests.support.client import Account, seat_players
from tests.support.servers import Server

SEATS, PILES = 8, 6
RIVAL_SECONDS, THINKING_SECONDS = 0.25, (0.4, 0.6)
# A question to the page runs on its slowed thread, so none is asked while a press is being drawn.
HANDS_OFF_SECONDS = 0.15
FINGER = {"gestureSourceType": "touch", "duration": 50}

STOPWATCH = """() => {
    window.presented = {};
    new PerformanceObserver((list) => {
        for (const { startTime, duration } of list.getEntriesByName("pointerup")) {
            presented[startTime] = duration;
        }
    }).observe({ type: "event", durationThreshold: 16 });

    const cards = (area) => [...document.querySelectorAll(`${area} [data-card]`)]
        .map((card) => card.dataset.card);
    window.timeNextPress = (kind) => {
        const held = cards(".board-hand");
        const shows = {
            pile: (hand) => hand.length === 4 && !held.includes(hand[0]),
            discard: (hand) => hand.length === 3,
        }[kind];
        window.timing = new Promise((resolve) => {
            addEventListener("pointerup", ({ timeStamp: at }) => {
                const afterPaint = new MessageChannel();
                afterPaint.port1.onmessage = () => resolve([at, performance.now() - at]);
                const look = () => shows(cards(".board-hand"))
                    ? afterPaint.port2.postMessage(0)
                    : requestAnimationFrame(look);
                requestAnimationFrame(look);
            }, { once: true, capture: true });
        });
    };
}"""


async def keep_playing(rival: Player, rng: Random) -> None:
    async def act(type: str, **fields: object) -> None:
        pause = asyncio.sleep(RIVAL_SECONDS * rng.uniform(0.5, 1.5))
        await asyncio.gather(rival.act(type, **fields), pause)

    while True:
        await act("pick_up", pile=rng.randrange(PILES))
        await act("discard", card=rng.choice(rival.view["hand"]))
        while len(rival.view["hand"]) < 4:
            await act("take", card=rng.choice([card for card in rival.view["centre"] if card]))
        await act("put_down")


async def play(page: Page, rounds: int, rng: Random) -> dict[str, list[tuple[float, float]]]:
    """By kind of press, the milliseconds until each was painted and until it was on screen."""
    hand, centre = (page.locator(f".board-{area} [data-card]") for area in ("hand", "centre"))
    piles = page.locator(".board-piles button")
    timings: list[tuple[str, float, float]] = []
    devtools = await page.context.new_cdp_session(page)

    async def tap(target: Locator, kind: str | None = None) -> None:
        await asyncio.sleep(rng.uniform(*THINKING_SECONDS))
        spot = await target.evaluate(
            "e => { const b = e.getBoundingClientRect(); return { x: b.x + 15, y: b.y + 15 }; }"
        )
        if kind:
            await page.evaluate("kind => timeNextPress(kind)", kind)
        # Playwright's own tap is stamped and then held until a frame is drawn, as no finger is.
        await devtools.send("Input.synthesizeTapGesture", spot | FINGER)
        if kind:
            await asyncio.sleep(HANDS_OFF_SECONDS)
            at, ms = await asyncio.wait_for(page.evaluate("timing"), 30)
            timings.append((kind, at, ms))
        await expect(page.locator(".is-pending")).to_have_count(0)

    await page.evaluate(STOPWATCH)
    for turn in range(PILES + rounds):
        await tap(piles.nth(turn % PILES), "pile")
        await tap(hand.nth(rng.randrange(4)), "discard")
        while await hand.count() < 4:
            await tap(centre.first)

    presented = {float(at): ms for at, ms in (await page.evaluate("presented")).items()}
    found = defaultdict(list)
    for number, (kind, at, ms) in enumerate(timings):
        if kind == "pile":
            kind = "first_look" if number < 2 * PILES else "pile_held_before"
        found[kind].append((ms, max(ms, presented.get(at, 0))))
    return found


async def measure(server: Server, options: argparse.Namespace) -> None:
    game, others = seat_players(server, SEATS - 1, idle_rule=False)
    url = f"{server.ws_url}/ws/games/{game}/"
    sockets = [await connect(url, additional_headers=each.headers, proxy=None) for each in others]
    rivals = [Player(socket, pongs=True, late_ms=0) for socket in sockets]
    site = f"http://127.0.0.1:{await relay(server.port, options.round_trip)}"
    expect.set_options(timeout=30_000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=system_chromium())
        page = await browser.new_page(
            viewport={"width": 390, "height": 844},
            device_scale_factor=2,
            is_mobile=True,
            has_touch=True,
        )
        guest = await page.request.post(f"{site}/api/guests/", data={"name": "Ada"})
        Account(server, token=(await guest.json())["token"]).join(game)
        await page.goto(f"{site}/games/{game}/")
        # A click would leave a mouse on the page, and every frame would look for what is under it.
        await page.locator("#ready").tap()
        for rival in rivals:
            await rival.act("ready")
        await rivals[0].until(lambda: rivals[0].view["phase"] == "playing")
        playing = [asyncio.create_task(keep_playing(r, Random(n))) for n, r in enumerate(rivals)]
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": options.slowdown})
        found = await play(page, options.rounds, Random(0))
        for task in playing:
            if task.done():
                task.result()  # A rival who failed would have made the table quieter.
            task.cancel()
    for kind, times in found.items():
        figures: dict[str, object] = {"press": kind, "count": len(times)}
        for stage, each in zip(("painted", "on_screen"), zip(*times, strict=True), strict=True):
            cuts = statistics.quantiles(each, n=20, method="inclusive")
            figures |= {f"{stage}_p50_ms": round(cuts[9]), f"{stage}_p95_ms": round(cuts[18])}
        print(json.dumps(figures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--round-trip", type=int, default=200, help="in ms")
    parser.add_argument("--slowdown", type=float, default=4, help="of the page's processor")
    parser.add_argument("--rounds", type=int, default=60)
    options = parser.parse_args()
    with ExitStack() as stack:
        os.environ["PILES_DATA_DIR"] = stack.enter_context(tempfile.TemporaryDirectory())
        server = Server(PILES_RATE_LIMITS="off").start()
        stack.callback(server.stop)
        asyncio.run(measure(server, options))


if __name__ == "__main__":
    main()
