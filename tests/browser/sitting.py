"""People at a table's page, who play by mouse, by touch or by keyboard alone."""

import json
import math
import re
import time

from playwright.sync_api import expect
from rest_framework.authtoken.models import Token

from games.log import history
from games.log.bulk import store_games
from games.rules.rulesets import CURRENT
from tests.support.client import Account
from tests.support.playing import swaps_to_win
from tests.support.table import Table, sorted_deal

SMALL_PHONE = {"phone": True, "viewport": {"width": 360, "height": 640}, "device_scale_factor": 1}

DOUBLE_TAP_SECONDS, DOUBLE_TAP_PX = 0.4, 40

expect.set_options(timeout=20_000)

SPOT = """element => {
    element.scrollIntoView({block: "nearest"});
    const {x, y, width, height} = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""


class Script(Account):
    """A rival with no browser."""

    @property
    def pseudonym(self):
        return Token.objects.get(key=self.token).user.pseudonym


class Person:
    def __init__(self, page, by="mouse"):
        self.page, self.by = page, by
        self.notice = page.locator("#notice")
        self.piles = page.locator(".board-piles button")
        self.hand = page.locator(".board-hand [data-card]")
        self._last_press, self._last_target = (None, 0), None

    def become_guest(self, server, name):
        answer = self.page.request.post(f"{server.url}/api/guests/", data={"name": name})
        self._account = Script(server, name, answer.json()["token"])
        self.pseudonym = self._account.pseudonym
        return self

    def create_game(self):
        return self._account.create_game()

    def leave(self, game):
        self._account.post(f"/api/games/{game}/leave/")

    def open(self, server, game):
        self.page.goto(f"{server.url}/games/{game}/")
        expect(self.page.locator("#loading")).to_be_hidden()
        return self

    def bytes_loaded(self):
        sizes = "performance.getEntries().map(entry => entry.transferSize ?? 0)"
        return sum(self.page.evaluate(sizes))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def place(self, where, card):
        return self.page.locator(f'.board-{where} button:has([data-card="{card}"])')

    def cards_in_hand(self):
        return self.hand.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def press(self, target):
        """Goes by position, as a finger does. Playwright's own click first waits several frames."""
        target = target.filter(visible=True).and_(self.page.locator(":enabled"))
        if self._last_target == repr(target):  # It may have moved meanwhile.
            self._let_double_tap_pass()
        self._last_target = repr(target)
        if self.by == "touch":
            self.page.touchscreen.tap(*self._deliberately(spot_of(target)))
        elif self.by == "mouse":
            self.page.mouse.click(*self._deliberately(spot_of(target)))
        elif key := target.get_attribute("aria-keyshortcuts"):
            self.page.keyboard.press(self._deliberately(key))
        else:
            self._tab_to(target)
            self.page.keyboard.press(self._deliberately("Space"))
        self._last_press = self._last_press[0], time.monotonic()

    def settle(self):
        """Waits until the server has answered what the page shows."""
        expect(self.page.locator(".is-pending")).to_have_count(0)

    def pick_up(self, pile):
        if "in hand" not in self.piles.nth(pile).get_attribute("aria-label"):
            self.press(self.piles.nth(pile))
        expect(self.hand).to_have_count(4)
        self.settle()

    def swap(self, pile, discard, take):
        self.pick_up(pile)
        self.press(self.place("hand", discard))
        self.press(self.place("centre", take))
        expect(self.place("hand", take)).to_be_visible()

    def turn_up(self, piles=range(6)):
        for pile in piles:
            self.pick_up(pile)
            self.press(self.page.locator("#turn-up"))
            expect(self.piles.nth(pile).locator("[data-card]")).to_have_count(4)
            self.settle()

    def call(self):
        self.press(self.button("Piles!"))

    def _deliberately(self, where):
        """Waits before pressing the same spot or key again, which would be a double tap."""
        last, at = self._last_press
        spots = isinstance(where, list) and isinstance(last, list)
        if math.dist(where, last) < DOUBLE_TAP_PX if spots else where == last:
            self._let_double_tap_pass()
        self._last_press = where, at
        return where

    def _let_double_tap_pass(self):
        time.sleep(max(self._last_press[1] + DOUBLE_TAP_SECONDS - time.monotonic(), 0))

    def _tab_to(self, target):
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")


class Cable:
    """A page's socket, which the test can hold up or cut."""

    def __init__(self, page):
        self.page = page
        self._sent, self._held, self._cut = [], None, False
        page.route_web_socket(re.compile("/ws/"), self._connect)

    def actions(self):
        """The types of those that the page has sent."""
        self.page.evaluate("0")  # Lets Playwright deliver the frames that are on their way.
        return self._sent

    def hold(self):
        """From now on the page's actions wait on their way to the server."""
        self._held = []

    def release(self):
        held, self._held = self._held, None
        for frame in held:
            self._server.send(frame)

    def deafen(self):
        """Until the next socket, actions arrive but the server's answers are lost."""
        self._server.on_message(lambda frame: None)

    def cut(self):
        """Loses whatever was held, and stays down until `mend`."""
        server, self._server = self._server, None
        self._held, self._cut = None, True
        server.close()
        self._browser.close()

    def mend(self):
        self._cut = False

    def tell(self, **message):
        self._browser.send(json.dumps([message]))

    def _connect(self, browser):
        if self._cut:
            browser.close()
            return
        self._browser, self._server = browser, browser.connect_to_server()
        browser.on_message(self._forward)

    def _forward(self, frame):
        if self._server is None:
            return  # It was on its way when the cable was cut.
        kind = json.loads(frame)["type"]
        if kind != "pong":
            self._sent.append(kind)
        if kind == "pong" or self._held is None:
            self._server.send(frame)
        else:
            self._held.append(frame)


def spot_of(target):
    return target.evaluate(SPOT)


def table_for(people, *swaps, players=None, ago=0, **options):
    """A game whose countdown ended `ago` ms ago, dealt in sets but for `swaps`."""
    others = [f"absent{seat}" for seat in range(len(people), players or len(people))]
    pseudonyms = [person.pseudonym for person in people] + others
    began = int(time.time() * 1000) - CURRENT.countdown - ago
    return Table(pseudonyms, sorted_deal(*swaps), began, **options).start()


def sit(server, table, *people):
    store_games([table.steps])
    for person in people:
        person.open(server, table.game)


def state_of(game):
    return history.head(game).state


def kinds_in(game):
    return [record.kind for record in history.records(game)]


def gather_six_sets(game, people, winner):
    """Sorts one seat's piles, with the others' help, by peeking at the log."""
    state = state_of(game)
    piles = [seat.piles for seat in state.seated()]
    for seat, *swap in swaps_to_win(piles, state.centre, winner):
        people[seat].swap(*swap)
