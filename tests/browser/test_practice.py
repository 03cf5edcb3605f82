"""From the daily deal to a dare, and from a replay into a game."""

from playwright.sync_api import expect

from tests.replays.practice.games import daily_game
from tests.support.disputes import Person, false_deal_table, people, stored
from tests.support.table import card


def sign_in(page, server, person):
    session = person.client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])


def test_a_friend_must_play_the_daily_deal_before_taking_its_dare(server, open_page):
    ada, page, friend = Person(server, "Ada"), open_page(), open_page(phone=True)
    game = daily_game(ada, seconds=83).game
    sign_in(page, server, ada)
    page.goto(f"{server.url}/games/{game}/")
    page.get_by_role("link", name="Everyone’s times").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "1:23.0 · 1 day in a row" in page.get_by_label("Result").input_value()
    page.get_by_role("link", name="Try this deal again").click()
    page.get_by_role("button", name="Make a link").click()
    expect(page.get_by_label("Link")).to_be_visible()
    dare = page.get_by_label("Link").input_value()

    friend.goto(dare)
    friend.get_by_role("link", name="Daily deal").click()
    friend.get_by_role("button", name="Play today’s deal").click()
    expect(friend.locator("#play").get_by_text("Daily deal")).to_be_visible()

    page.goto(dare)
    page.get_by_role("button", name="Take the dare").click()
    expect(page.locator("#play").get_by_text("A dare")).to_be_visible()


def test_a_visitor_takes_over_a_seat_in_the_middle_of_a_swap(server, open_page):
    table = false_deal_table(people(server, "Ada", "Ben"))
    table.act(0, "pick_up", pile=0)
    table.act(0, "discard", card=card(1, 3))
    seq = table.state.seq
    table.call(1)
    table.act(0, "confirm")
    page = open_page(phone=True)

    page.goto(f"{server.url}/replays/{stored(table).game}/?seq={seq}")
    expect(page.locator("#caption")).to_contain_text("Player 1")
    page.get_by_role("button", name="Play from here").click()
    page.get_by_role("dialog").get_by_role("button", name="Player 1").click()

    expect(page.locator("#play").get_by_text("From a replay")).to_be_visible()
    hand = page.locator(".board-hand [data-card]")
    expect(hand).to_have_count(3)
    page.locator(f'#play [data-card="{card(12)}"]').click()
    expect(hand).to_have_count(4)
