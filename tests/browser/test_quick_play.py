"""From the home page to a game, and on to the next, with one button."""

import re

from playwright.sync_api import expect

from games.accounts.models import Player
from games.log.bulk import store_games
from games.quick_play.matchmaker import ORIGIN
from games.rules.rulesets import CURRENT
from tests.support.client import Browser
from tests.support.table import Table

from .sitting import Person


def test_one_press_leads_to_a_countdown_with_whoever_else_presses(server, open_page):
    page, rivals = open_page(phone=True), [Browser(server) for _ in range(3)]
    page.goto(server.url)
    page.get_by_role("button", name="Play", exact=True).dblclick()
    expect(page.get_by_role("heading", name="Finding players")).to_be_visible()
    page.reload()

    [game] = {rival.post("/api/quick-play/").json()["id"] for rival in rivals}
    assert game in page.url
    expect(page.locator("#waiting-seats li")).to_have_count(4)
    sockets = [rival.connect(game) for rival in rivals]
    expect(page.locator("#curtain")).to_be_visible()
    for socket in sockets:
        socket.close()


def test_play_again_finds_a_new_table_and_leave_gives_up_the_seat(server, open_page):
    person = Person(open_page()).become_guest(server, "Ada")
    table = Table([person.pseudonym], origin=ORIGIN)
    table.connect(0)
    table.wait(CURRENT.gathering + CURRENT.countdown)
    table.call(0)
    store_games([table.steps])

    person.open(server, table.game).press(person.button("Play again"))
    expect(person.page).not_to_have_url(re.compile(table.game))
    person.press(person.button("Leave"))

    expect(person.page).to_have_url(f"{server.url}/")
    assert Player.objects.get(pseudonym=person.pseudonym).seats.count() == 1
