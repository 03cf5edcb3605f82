"""How a press feels, and what becomes of it on a slow or broken link."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.sitting import (
    SMALL_PHONE,
    Cable,
    Person,
    Script,
    sit,
    spot_of,
    state_of,
    table_for,
)
from tests.support.table import card

PENDING = re.compile("is-pending")


@pytest.fixture
def ada(server, open_page):
    """On a phone, holding her first pile, against a script that holds its own first pile."""
    person = Person(open_page(**SMALL_PHONE), "touch").become_guest(server, "Ada")
    rival = Script(server, "Bo")
    table = table_for([person, rival])
    for seat in (0, 1):
        table.act(seat, "pick_up", pile=0)
    person.cable, person.game = Cable(person.page), table.game
    sit(server, table, person)
    with rival.connect(table.game) as person.rival:
        yield person


def test_a_swap_shows_at_once_and_goes_out_without_waiting_for_an_answer(ada):
    ada.cable.hold()
    ada.press(ada.place("hand", card(0, 1)))
    assert ada.cards_in_hand() == [card(0, 0), card(0, 2), card(0, 3)]
    expect(ada.place("centre", card(0, 1))).to_have_class(PENDING)
    ada.press(ada.place("centre", card(12)))
    expect(ada.place("centre", card(12))).to_have_class(PENDING)
    assert ada.cable.actions() == ["discard", "take"]

    ada.cable.release()
    expect(ada.page.locator(".is-pending")).to_have_count(0)
    assert ada.cards_in_hand() == [card(0, 0), card(12), card(0, 2), card(0, 3)]


def test_one_tap_switches_piles_and_shows_no_face_before_the_server_does(ada):
    ada.cable.hold()
    ada.press(ada.piles.nth(3))
    expect(ada.piles.nth(3)).to_have_class(PENDING)
    expect(ada.page.locator("[data-card]")).to_have_count(4)
    assert ada.cable.actions() == ["put_down", "pick_up"]
    ada.cable.release()
    expect(ada.hand).to_have_count(4)
    assert ada.cards_in_hand() == [card(3, colour) for colour in range(4)]


def test_a_lost_grab_names_the_winner_and_cancels_the_presses_behind_it(ada):
    ada.cable.hold()
    ada.press(ada.place("hand", card(0)))
    ada.press(ada.place("centre", card(12)))
    ada.press(ada.place("hand", card(0, 1)))
    ada.press(ada.place("centre", card(12, 1)))
    ada.rival.act("discard", card=card(6))
    ada.rival.act("take", card=card(12))
    ada.cable.release()

    expect(ada.notice).to_have_text(re.compile(r"Bo was quicker by .*\d ms\."))
    expect(ada.page.locator(".is-pending")).to_have_count(0)
    assert ada.cable.actions() == ["discard", "take"]
    assert ada.cards_in_hand() == [card(0, 1), card(0, 2), card(0, 3)]


def test_a_card_that_goes_between_press_and_release_is_not_swapped_for_its_replacement(ada):
    ada.press(ada.place("hand", card(0)))
    expect(ada.hand).to_have_count(3)
    wanted = ada.place("centre", card(12))
    spot = spot_of(wanted)
    ada.page.mouse.move(*spot)
    ada.page.mouse.down()
    ada.rival.act("discard", card=card(6))
    ada.rival.act("take", card=card(12))
    ada.rival.act("discard", card=card(6, 1))
    expect(ada.place("centre", card(6, 1))).to_be_visible()
    assert spot_of(ada.place("centre", card(6, 1))) == spot
    ada.page.mouse.up()

    expect(ada.notice).to_have_text(re.compile("quicker|not in the middle"))
    assert card(6, 1) in state_of(ada.game).centre


def test_a_double_tap_is_one_action(ada):
    ada.page.clock.install()
    ada.page.clock.pause_at(ada.page.evaluate("Date.now()") / 1000 + 1)
    for target in (ada.place("hand", card(0)), ada.place("centre", card(12)), ada.piles.nth(1)):
        spot = spot_of(target)
        ada.page.touchscreen.tap(*spot)
        expect(ada.page.locator(".is-pending")).to_have_count(0)
        ada.page.touchscreen.tap(*spot)
    assert ada.cable.actions() == ["discard", "take", "put_down", "pick_up"]


def test_piles_change_places_by_dragging_and_by_keys(ada):
    ada.piles.nth(4).drag_to(ada.piles.nth(5))
    ada.page.keyboard.type("m3")
    expect(ada.piles.nth(2)).to_have_attribute("aria-label", "Pile 3, in hand")
    expect(ada.hand).to_have_count(4)
    tops = [pile[0] for pile in state_of(ada.game).seat(0).piles]
    assert tops == [card(garment) for garment in (2, 1, 0, 3, 5, 4)]


def test_a_reload_in_the_middle_of_a_swap_keeps_the_three_cards(ada):
    ada.press(ada.place("hand", card(0, 1)))
    ada.settle()
    ada.page.reload()
    expect(ada.hand).to_have_count(3)
    assert ada.cards_in_hand() == [card(0, 0), card(0, 2), card(0, 3)]
    ada.press(ada.place("centre", card(12)))
    expect(ada.place("hand", card(12))).to_be_visible()


def test_a_dropped_connection_shows_and_mends_itself_and_loses_no_press(ada):
    connection = ada.page.locator("#connection")
    expect(ada.page.locator("#play [data-ping]")).to_have_text(re.compile(r"Ping \d+ ms"))
    ada.cable.hold()
    ada.press(ada.place("hand", card(0)))
    ada.cable.cut()
    expect(connection).to_have_text(re.compile("Reconnecting"))
    ada.press(ada.place("centre", card(12)))
    ada.cable.mend()
    expect(ada.place("hand", card(12))).to_be_visible()
    expect(connection).to_be_empty()


def test_the_clock_stands_still_while_the_table_waits_for_the_server(ada):
    connection, clock = ada.page.locator("#connection"), ada.page.locator("#clock")
    ada.cable.tell(type="waiting", waiting=True)
    expect(connection).to_have_text(re.compile("waiting for the server"))
    shown = clock.text_content()
    ada.page.evaluate("() => { const { now } = Date; Date.now = () => now() + 60_000; }")
    ada.press(ada.place("hand", card(0)))
    expect(ada.place("centre", card(0))).to_be_visible()
    expect(clock).to_have_text(shown)
    ada.cable.tell(type="waiting", waiting=False)
    expect(connection).to_be_empty()
    expect(clock).not_to_have_text(shown)


def test_a_second_window_takes_the_seat_and_the_first_shows_no_cards(ada, server):
    second = Person(ada.page.context.new_page()).open(server, ada.game)
    expect(second.hand).to_have_count(4)
    expect(ada.page.get_by_role("link", name="Play in this window")).to_be_visible()
    expect(ada.page.locator("[data-card]")).to_have_count(0)


def test_a_player_sees_their_ping(ada):
    expect(ada.page.locator("[data-ping]:visible")).to_contain_text(
        re.compile(r"\d+\sms"), timeout=30_000
    )
