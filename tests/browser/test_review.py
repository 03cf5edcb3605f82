"""A loss to a bot, from the result through its review and a key moment to the profile."""

import re

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.sitting import SMALL_PHONE, Person
from tests.replays.review.planted import lost_to_a_bot
from tests.replays.viewer.stored import store


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_loser_learns_how_close_it_was_and_why(server, open_page):
    ada = Person(open_page(**SMALL_PHONE)).become_guest(server, "Ada")
    page, table = ada.page, lost_to_a_bot(ada.pseudonym, seed=1)
    store(table)
    behind = 24 - table.state.seat(0).cards_in_place

    page.goto(f"{server.url}/games/{table.game}/")
    expect(page.locator("#result-closeness")).to_contain_text(f"You were {behind} card")
    expect(page.locator(".race-chart polyline")).to_have_count(2)
    expect(page.locator("#final-hash")).to_be_hidden()
    page.get_by_text("Check this result").click()
    expect(page.locator("#final-hash")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="See how you played").click()
    expect(page.get_by_role("heading", name="Choose a little faster")).to_be_visible()
    expect(page.locator(".race-chart polyline")).to_have_count(2)
    expect(page.locator(".review-moment .card").first).to_be_visible()
    assert fits(page)
    assert_accessible(page)

    link = page.get_by_role("link", name="Watch this moment").first
    [seq] = re.findall(r"seq=(\d+)", link.get_attribute("href"))
    link.click()
    expect(page.locator(f'[data-seq="{seq}"]').first).to_be_attached()
    expect(page.locator("#eyes")).to_have_value("0")

    page.goto(f"{server.url}/profile/")
    page.get_by_role("link", name="Choose a little faster").click()
    expect(page.get_by_role("heading", name="How you played")).to_be_visible()
