"""A double tap is one press on every screen, and a retried request makes one thing."""

import re

import pytest
from playwright.sync_api import expect

from games.accounts.models import Player
from games.log.models import Game
from tests.browser.sitting import (
    DOUBLE_TAP_SECONDS,
    SMALL_PHONE,
    Cable,
    Person,
    Script,
    sit,
    spot_of,
    table_for,
)
from tests.support.table import card

CLICKS = """() => {
    window.clicks = 0;
    document.addEventListener("click", () => window.clicks++);
}"""
NEVER_HEAR_AN_ANSWER = """() => {
    const send = fetch;
    window.fetch = (...request) => send(...request).then(() => new Promise(() => {}));
}"""


@pytest.fixture
def ada(server, open_page):
    return Person(open_page(**SMALL_PHONE), "touch").become_guest(server, "Ada")


def stop_time(page):
    """However slow the machine, two taps are then a double tap."""
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)


def test_a_double_tap_removes_one_seat_and_bots_are_added_from_one_spot(ada, server):
    ada.open(server, ada.create_game())
    seats, easy = ada.page.locator("#lobby-seats li"), ada.button("Add a bot: easy")
    spot = spot_of(easy)
    stop_time(ada.page)
    for count in (2, 3, 4):
        ada.page.touchscreen.tap(*spot)
        expect(seats).to_have_count(count)

    spot = spot_of(ada.button("Remove Bot 2"))
    ada.page.evaluate(CLICKS)
    ada.page.touchscreen.tap(*spot)
    expect(seats).to_have_count(3)
    ada.page.touchscreen.tap(*spot)
    assert ada.page.evaluate("clicks") == 1
    ada.page.clock.run_for(400)
    ada.page.touchscreen.tap(*spot)
    expect(seats).to_have_count(2)


def test_a_double_tap_on_skip_presses_nothing_else(ada, server):
    ada.open(server, ada.create_game())
    spot = spot_of(ada.button("Skip"))
    stop_time(ada.page)
    ada.page.evaluate(CLICKS)
    ada.page.touchscreen.tap(*spot)
    expect(ada.button("Skip")).to_be_hidden()
    ada.page.touchscreen.tap(*spot)
    assert ada.page.evaluate("clicks") == 1


def test_a_double_tap_on_a_challenge_plays_no_card(ada, server):
    bo = Script(server, "Bo")
    table = table_for(
        [ada, bo], *[(card(6 + n), card(n)) for n in range(6)], verification="players"
    )
    table.act(0, "pick_up", pile=0)
    table.turn_up(1)
    cable = Cable(ada.page)
    sit(server, table, ada)
    with bo.connect(table.game) as rival:
        rival.act("call")
        piles = ada.page.locator("#check-piles button:enabled")
        expect(piles).to_have_count(6)
        spot = spot_of(piles.nth(4))
        stop_time(ada.page)
        ada.page.evaluate(CLICKS)
        ada.page.touchscreen.tap(*spot)
        expect(ada.page.locator("#check")).to_be_hidden()
        ada.page.touchscreen.tap(*spot)
    assert ada.page.evaluate("clicks") == 1
    assert cable.actions() == ["challenge"]


def test_quick_taps_either_side_of_the_line_between_two_piles_both_count(ada, server):
    cable = Cable(ada.page)
    sit(server, table_for([ada], players=2), ada)
    left, right = (ada.piles.nth(place).bounding_box() for place in (0, 1))
    stop_time(ada.page)
    ada.page.touchscreen.tap(left["x"] + left["width"] - 3, left["y"] + 20)
    ada.page.touchscreen.tap(right["x"] + 3, right["y"] + 20)
    ada.page.keyboard.type("33")
    assert cable.actions() == ["pick_up", *["put_down", "pick_up"] * 2]


def test_a_retried_game_against_a_bot_makes_one_guest_one_table_and_one_bot(server, open_page):
    page = open_page(allow="ERR_FAILED")
    lost = []

    def lose_the_first_answer(route):
        request = route.request
        if request.method != "POST" or request.url in lost:
            return route.continue_()
        lost.append(request.url)
        cookies = page.context.cookies()
        route.fetch()
        page.context.clear_cookies()
        page.context.add_cookies(cookies)
        return route.abort()

    page.route("**/api/**", lose_the_first_answer)
    page.goto(server.url)
    page.locator("#name").fill("Retrier")
    before = Game.objects.count()
    easy, person = page.locator("#bots button[value=easy]"), Person(page)
    for _ in ("guest", "table", "bot"):
        person.press(easy)
        expect(page.locator("#start-error")).to_contain_text("reach the server")
        expect(easy).to_be_enabled()
        page.wait_for_timeout(DOUBLE_TAP_SECONDS * 1000)
    person.press(easy)
    expect(page).to_have_url(re.compile("/games/"))
    expect(page.locator("#curtain")).to_be_visible()
    assert Game.objects.count() == before + 1
    assert Game.objects.latest("created_at").players == 2
    assert Player.objects.filter(name="Retrier").count() == 1


def test_making_a_table_again_after_a_reload_makes_no_second_one(ada, server):
    page, before = ada.page, Game.objects.count()
    page.goto(server.url)
    page.evaluate(NEVER_HEAR_AN_ANSWER)
    with page.expect_response(lambda answer: answer.request.method == "POST"):
        ada.press(ada.button("Make a table"))
    page.reload()
    page.wait_for_timeout(DOUBLE_TAP_SECONDS * 1000)
    ada.press(ada.button("Make a table"))
    expect(page).to_have_url(re.compile("/games/"))
    assert Game.objects.count() == before + 1


def test_a_double_tap_on_a_link_presses_nothing_on_the_next_page(ada, server):
    page = ada.page
    page.goto(server.url)
    spot = spot_of(page.get_by_role("main").get_by_role("link", name="How to play"))
    stop_time(page)
    with page.expect_navigation():
        page.touchscreen.tap(*spot)
    page.evaluate(CLICKS)
    page.touchscreen.tap(*spot)
    assert page.evaluate("clicks") == 0
    page.clock.run_for(400)
    page.touchscreen.tap(*spot)
    assert page.evaluate("clicks") == 1


def test_a_page_is_not_painted_before_its_guard_has_loaded(server, open_page):
    page = open_page()

    def answer_late(route):
        page.wait_for_timeout(500)
        route.continue_()

    page.route("**/double-tap.js", answer_late)
    page.goto(f"{server.url}/rules/")
    painted = page.wait_for_function("() => performance.getEntriesByType('paint')[0]?.startTime")
    files = page.evaluate("performance.getEntriesByType('resource').map((it) => it.toJSON())")
    [guard] = [each for each in files if each["name"].endswith("/double-tap.js")]
    assert painted.json_value() > guard["responseEnd"]
