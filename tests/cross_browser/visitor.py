"""Someone at a browser that Selenium drives, who presses with a real pointer."""

import math
import time

from selenium.webdriver import ActionChains

from tests.support.servers import wait_until

PATIENCE = 30
DOUBLE_TAP_SECONDS, DOUBLE_TAP_PX = 0.5, 48

SHOWN = """
const [selector, words] = arguments;
const shown = [...document.querySelectorAll(selector)].filter(
  (each) => each.getClientRects().length && each.textContent.includes(words),
);
"""
SPOT = """
const target = shown.find((each) => !each.matches(":disabled"));
if (!target) return null;
target.scrollIntoView({block: "nearest", behavior: "instant"});
const {x, y, width, height} = target.getBoundingClientRect();
const spot = [Math.round(x + width / 2), Math.round(y + height / 2)];
return target.contains(document.elementFromPoint(...spot)) ? spot : null;
"""


class Visitor:
    """Things are named by a CSS selector, and optionally by words that they contain."""

    def __init__(self, driver):
        self.driver = driver
        self._last_spot, self._last_press = (0, 0), 0

    def open(self, url):
        self.driver.get(url)

    def read(self, selector, words="", attribute=None):
        """The text, or an attribute, of everything like this that is on show now."""
        value = "arguments[2] ? each.getAttribute(arguments[2]) : each.textContent.trim()"
        script = f"{SHOWN} return shown.map((each) => {value});"
        # Firefox answers null while it moves to another page.
        return self.driver.execute_script(script, selector, words, attribute) or []

    def see(self, selector, words="", count=1, attribute=None):
        """Waits until at least so many are on show, and reads them."""

        def enough():
            found = self.read(selector, words, attribute)
            return len(found) >= count and found

        return self._wait(enough, f"{count} of {selector} {words}")

    def press(self, selector, words=""):
        """Waits until it is enabled and nothing covers it. Two presses are never a double tap."""
        spot = self._wait(
            lambda: self.driver.execute_script(SHOWN + SPOT, selector, words),
            f"{selector} {words} to press",
        )
        if math.dist(spot, self._last_spot) < DOUBLE_TAP_PX:
            time.sleep(max(self._last_press + DOUBLE_TAP_SECONDS - time.monotonic(), 0))
        mouse = ActionChains(self.driver, duration=0)
        mouse.w3c_actions.pointer_action.move_to_location(*spot).click()
        mouse.perform()
        self._last_spot, self._last_press = spot, time.monotonic()

    def type(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()

    def _wait(self, condition, wanted):
        try:
            return wait_until(condition, PATIENCE)
        except AssertionError:
            page = self.driver.execute_script("return document.body.innerText")
            raise AssertionError(f"No {wanted} at {self.driver.current_url}:\n{page}") from None

    # At a table, with the same moves as a SocketPlayer.

    def make_table(self, url, name):
        """From the home page of the site at `url`. Returns the game's id."""
        self.open(url)
        self.press("#name")
        self.type(name)
        self.press("button", "Make a table")
        return self.see("#invite-url", attribute="value")[0].split("/")[-2]

    @property
    def centre(self):
        return self.see(".board-centre [data-card]", count=4, attribute="data-card")

    def pick_up(self, pile):
        """Returns the pile's cards."""
        if not self.read(in_hand := f'{_pile(pile)}[aria-label*="in hand"]'):
            self.press(_pile(pile))
            self.see(in_hand)
        return self.see(".board-hand [data-card]", count=4, attribute="data-card")

    def swap(self, pile, discard, take):
        self.pick_up(pile)
        self.press(f'.board-hand button:has([data-card="{discard}"])')
        self.see(f'.board-centre [data-card="{discard}"]')
        self.press(f'.board-centre button:has([data-card="{take}"])')
        self.see(f'.board-hand [data-card="{take}"]')

    def turn_up(self, pile):
        self.pick_up(pile)
        self.press("#turn-up")
        self.see(f"{_pile(pile)} [data-card]", count=4)

    def call(self):
        self.press("#call")


def _pile(pile):
    return f".board-piles button:nth-of-type({pile + 1})"
