"""Keyboards, fingers, phones and old browsers."""

import re

from playwright.sync_api import expect

from tests.browser.sitting import Person, Script, sit, spot_of, state_of, table_for
from tests.support.table import card

NO_LAYOUT_MAP = "delete Navigator.prototype.keyboard"
AZERTY_MAP = """navigator.keyboard.getLayoutMap = async () =>
    new Map([["KeyQ", "a"], ["KeyW", "z"], ["KeyZ", "w"], ["Digit1", "&"]])"""

PHONE_PARTS = """
    window.phone = { hidden: false, locks: 0, buzzes: 0 };
    Object.defineProperty(document, "hidden", { get: () => phone.hidden });
    window.hide = (hidden) => {
        phone.hidden = hidden;
        document.dispatchEvent(new Event("visibilitychange"));
    };
    navigator.vibrate = () => (phone.buzzes += 1);
    navigator.wakeLock.request = async () => {
        phone.locks += 1;
        return { release: () => (phone.locks -= 1) };
    };
"""


def seated(server, page):
    ada = Person(page).become_guest(server, "Ada")
    table = table_for([ada], players=2)
    sit(server, table, ada)
    return ada, table.game


def strike(page, code, key):
    event = {"code": code, "key": key}
    page.locator("body").dispatch_event("keydown", event)


def keys_of_hand(page):
    keys = "places => places.map(place => place.ariaKeyShortcuts).join('')"
    return page.locator(".board-hand button").evaluate_all(keys)


def drag(page, *stops):
    first, *others = [spot_of(stop) for stop in stops]
    page.mouse.move(*first)
    page.mouse.down()
    for spot in others:
        page.mouse.move(*spot, steps=3)
    page.mouse.up()


def test_keys_go_by_position_and_show_what_is_printed_on_them(server, open_page):
    page = open_page()
    page.add_init_script(NO_LAYOUT_MAP)
    ada, game = seated(server, page)
    assert keys_of_hand(page) == "ZXCV"
    strike(page, "Digit1", "&")
    expect(ada.hand).to_have_count(4)
    first = ada.cards_in_hand()[0]
    strike(page, "KeyZ", "w")
    expect(ada.place("centre", first)).to_be_visible()
    assert keys_of_hand(page) == "WXCV"
    strike(page, "KeyQ", "a")
    expect(ada.place("hand", card(12))).to_be_visible()

    ada.open(server, game)
    assert keys_of_hand(page) == "WXCV"
    expect(page.locator("#move kbd")).to_have_text(",")
    strike(page, "KeyZ", "я")
    assert keys_of_hand(page) == "ЯЧСМ"


def test_a_browser_that_knows_the_layout_shows_it_at_once(server, open_page):
    page = open_page()
    page.add_init_script(AZERTY_MAP)
    ada, _ = seated(server, page)
    assert keys_of_hand(page) == "WXCV"
    expect(ada.piles.first).to_have_attribute("aria-keyshortcuts", "1")


def test_dragging_does_what_it_looks_like_and_a_reload_keeps_the_gap(server, open_page):
    page = open_page()
    ada, game = seated(server, page)
    hand, centre = page.locator(".board-hand"), page.locator(".board-centre")
    drag(page, ada.piles.nth(1), hand)
    expect(ada.hand).to_have_count(4)
    one, two, three, four = ada.cards_in_hand()

    drag(page, ada.place("hand", one), centre, ada.place("hand", one))  # A change of mind.
    drag(page, ada.place("hand", two), centre)
    expect(page.locator(".is-pending")).to_have_count(0)
    ada.open(server, game)
    assert ada.cards_in_hand() == [one, three, four]
    expect(hand.locator("button").nth(1).locator(".card")).to_have_count(0)

    drag(page, ada.place("centre", card(12)), hand)
    expect(ada.place("hand", card(12))).to_be_visible()
    drag(page, ada.place("centre", two), ada.place("hand", four))
    expect(ada.place("hand", two)).to_be_visible()
    assert ada.cards_in_hand() == [one, card(12), three, two]
    assert four in state_of(game).centre


def test_a_waiting_phone_stays_awake_and_calls_its_player_back(server, open_page):
    page = open_page(phone=True)
    page.add_init_script(PHONE_PARTS)
    ada = Person(page, "touch").become_guest(server, "Ada")
    bo = Script(server, "Bo")
    game = bo.create_game()
    ada.open(server, game).press(ada.button("Join the game"))
    ada.press(ada.button("I’m ready"))
    title = page.title()
    assert page.evaluate("phone.locks") == 1

    with bo.connect(game) as socket:
        page.evaluate("hide(true)")
        buzzes = page.evaluate("phone.buzzes")
        socket.act("ready")
        expect(page).to_have_title(re.compile("The game is (starting|on)!"))
        assert page.evaluate("phone.buzzes") > buzzes
        assert page.evaluate("phone.locks") == 0
        page.evaluate("hide(false)")
        expect(page).to_have_title(title)
        assert page.evaluate("phone.locks") == 1


def test_the_site_can_be_installed(server, open_page):
    page = open_page()
    page.goto(server.url)
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert not found["errors"]
    assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == f"{server.url}/"
    width = """async (src) => {
        const image = Object.assign(new Image(), { src });
        await image.decode();
        return image.naturalWidth;
    }"""
    assert {192, 512} <= {page.evaluate(width, icon["url"]) for icon in found["manifest"]["icons"]}


def test_only_an_old_browser_is_told_that_it_is_too_old(server, open_page):
    page = open_page()
    page.goto(server.url)
    message = page.get_by_text("This browser is too old")
    expect(message).to_be_hidden()
    page.add_init_script("delete HTMLElement.prototype.inert")
    page.route("**/live/main.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.goto(f"{server.url}/games/{Script(server, 'Ada').create_game()}/")
    expect(message).to_be_in_viewport()
    expect(page.get_by_text("Finding your table")).to_be_hidden()
