"""What becomes of presses, and of remembered piles, when the link is slow or cut."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.sitting import SMALL_PHONE, Cable, Person, Script, kinds_in, sit, table_for
from tests.support.servers import wait_until
from tests.support.table import card


def pile(garment):
    return [card(garment, colour) for colour in range(4)]


@pytest.fixture
def seated(server, open_page):
    """Ada, the host, on a phone: `seated(*swaps, up=piles)` holds her first pile."""

    def seated(*swaps, up=()):
        ada = Person(open_page(**SMALL_PHONE), "touch").become_guest(server, "Ada")
        table = table_for([ada, Script(server, "Bo")], *swaps).turn_up(0, up)
        table.act(0, "pick_up", pile=0)
        ada.cable, ada.game = Cable(ada.page), table.game
        sit(server, table, ada)
        expect(ada.hand).to_have_count(4)
        return ada

    return seated


def logged(person, kind):
    wait_until(lambda: person.cable.actions() is not None and kind in kinds_in(person.game))


def test_a_pile_held_before_shows_before_the_answer_wherever_it_has_moved(seated):
    ada = seated()
    ada.pick_up(1)
    ada.piles.nth(0).drag_to(ada.piles.nth(4))
    ada.settle()
    ada.cable.hold()
    ada.press(ada.piles.nth(4))
    assert ada.cards_in_hand() == pile(0)
    ada.press(ada.piles.nth(0))
    assert ada.cards_in_hand() == []
    ada.cable.release()
    expect(ada.hand).to_have_count(4)
    assert ada.cards_in_hand() == pile(4)


def test_a_pause_hides_remembered_piles(seated):
    ada = seated()
    ada.pick_up(1)
    ada.cable.hold()
    ada.press(ada.button("Pause"))
    ada.cable.release()
    expect(ada.button("Resume")).to_be_visible()
    ada.cable.hold()
    ada.page.keyboard.press("1")
    assert ada.page.locator("[data-card]").count() == 0


def test_presses_behind_a_take_that_won_survive_a_cut_link(seated):
    ada = seated((card(0), card(12)), up=range(1, 6))
    ada.press(ada.place("hand", card(12)))
    ada.settle()
    ada.cable.deafen()
    ada.press(ada.place("centre", card(0)))
    logged(ada, "card_taken")
    ada.cable.cut()
    ada.press(ada.button("Turn up"))
    ada.call()
    ada.cable.mend()
    expect(ada.page.locator("#result-title")).to_have_text("You win!")


def test_a_press_from_before_a_stand_in_played_is_dropped_with_a_message(seated):
    ada = seated()
    ada.pick_up(1)
    ada.cable.cut()
    ada.press(ada.button("Turn up"))
    ada.leave(ada.game)  # Brings the stand-in at once.
    logged(ada, "stand_in_started")
    ada.cable.mend()
    expect(ada.notice).to_have_text(re.compile("stand-in played.*did not count"))
    assert "turn_up" not in ada.cable.actions()


@pytest.mark.parametrize("reload", [False, True])
def test_a_call_that_was_rejected_while_the_player_was_away_is_told(seated, reload):
    ada = seated((card(0), card(12)), up=range(1, 6))
    ada.turn_up([0])
    ada.cable.deafen()
    ada.call()
    logged(ada, "call_rejected")
    if reload:
        ada.page.reload()
    else:
        ada.cable.cut()
        ada.cable.mend()
    expect(ada.notice).to_have_text(re.compile("Your call was rejected"))
