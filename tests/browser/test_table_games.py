"""Whole games, from the invitation to the result."""

import re

import pytest
from playwright.sync_api import expect

from games.log import history
from tests.browser.sitting import (
    SMALL_PHONE,
    Person,
    gather_six_sets,
    kinds_in,
    sit,
    state_of,
    table_for,
)
from tests.support.table import card


@pytest.mark.parametrize(("by", "window"), [("touch", SMALL_PHONE), ("keys", {})])
def test_two_windows_play_a_game_to_its_end(server, open_page, by, window):
    host = Person(open_page()).become_guest(server, "Ada")
    game = host.create_game()
    host.open(server, game)
    guest = Person(open_page(**window), by)
    guest.page.goto(host.page.get_by_label("Invitation link", exact=True).input_value())
    expect(guest.page.get_by_label("Your name")).to_be_focused()
    guest.page.keyboard.type("Bo")
    guest.press(guest.button("Join the game"))
    guest.press(guest.button("I’m ready"))
    host.press(host.button("Start with 2 players"))

    expect(guest.page.locator("#curtain")).to_have_text(re.compile("[123]"))
    expect(guest.page.locator("[data-card]")).to_have_count(0)
    for person in (host, guest):
        expect(person.page.locator(".board-centre [data-card]")).to_have_count(4)
    gather_six_sets(game, [host, guest], winner=1)
    guest.turn_up()
    guest.call()

    expect(guest.page.get_by_role("heading", name="You win!")).to_be_visible()
    expect(host.page.get_by_role("heading", name="Bo wins!")).to_be_visible()
    expect(host.page.locator("[data-card]")).to_have_count(24)
    expect(host.page.locator("#final-hash")).to_have_text(history.head(game).record.hash)
    assert "action_refused" not in kinds_in(game)

    guest.press(guest.button("Rematch"))
    expect(guest.page.get_by_role("heading", name="Your table")).to_be_visible()
    expect(host.page.get_by_text("Bo wants a rematch.")).to_be_visible()
    host.press(host.button("Join the rematch"))
    expect(host.page.get_by_role("heading", name="Bo’s table")).to_be_visible()
    expect(guest.button("I’m ready")).to_be_enabled()


def test_the_one_who_stays_still_wins_when_the_other_leaves(server, open_page):
    ada, bo = (Person(open_page()).become_guest(server, name) for name in ("Ada", "Bo"))
    adas, bos, spare = card(0), card(6), card(12)
    table = table_for([ada, bo], (adas, bos))
    table.turn_up(0, range(1, 6)).turn_up(1, range(1, 6)).swap(0, 0, bos, spare)
    sit(server, table, ada, bo)

    for name in ("Menu and keys", "Leave", "Leave the game"):
        bo.press(bo.button(name))
    bo.page.wait_for_url(f"{server.url}/")
    expect(ada.page.locator(".seat")).to_contain_text("stand-in")
    expect(ada.place("centre", adas)).to_be_visible(timeout=60_000)
    ada.swap(0, spare, adas)
    ada.turn_up([0])
    ada.call()

    expect(ada.page.get_by_role("heading", name="You win!")).to_be_visible()
    expect(ada.page.locator('#standings [data-seat="1"]')).to_contain_text("left")
    assert state_of(table.game).winner == 0
