"""A lesson: a teacher, a projector and two phones."""

import re

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.sitting import SMALL_PHONE, Person


def test_a_party_from_an_empty_room_to_the_podium(server, open_page):
    teacher = Person(open_page())
    desk = teacher.page
    desk.on("dialog", lambda dialog: dialog.accept())

    def press(name):
        teacher.press(desk.get_by_role("button", name=name))

    desk.goto(server.url)
    desk.get_by_role("link", name="Start a party").click()
    desk.get_by_label("Your name").fill("Ms Lee")
    press("Get a code")
    code = desk.locator(".party-code").inner_text()
    screen = desk.context.new_page()
    screen.goto(f"{desk.url}screen/")
    expect(screen.locator("#door")).to_contain_text(code)

    phones = [open_page(**SMALL_PHONE) for _ in range(2)]
    for phone, name in zip(phones, ["<b>Ada", "Bo"], strict=True):
        phone.goto(f"{server.url}/join/?code={code.lower()}")
        phone.get_by_label("Your name").fill(name)
        phone.get_by_role("button", name="Join the party").click()
        expect(phone.locator("h1")).to_have_text(f"You’re in, {name}!")
    expect(screen.locator("#board li")).to_have_text(["<b>Ada", "Bo"])
    assert_accessible(desk)

    press("Start round 1")
    for phone in phones:
        expect(phone.locator("body")).to_have_class(re.compile("is-playing"))
    expect(screen.locator("#board h2")).to_have_text("Table 1")
    expect(screen.locator("a:visible:not(.skip-link), button:visible, input")).to_have_count(0)
    press("Pause every table")
    expect(phones[0].locator("#curtain-words")).to_have_text("Paused by the organiser")
    expect(screen.locator("#clock")).to_have_text("Paused")

    # The phones are still at the result when the next round begins.
    first_table = phones[0].url
    press("End the round")
    expect(screen.locator("h1")).to_have_text("After round 1")
    desk.reload()
    press("Start round 2")
    for phone in phones:
        expect(phone).not_to_have_url(first_table)
        expect(phone.locator("body")).to_have_class(re.compile("is-playing"))

    phones[0].clock.install()
    press("End the party")
    expect(screen.locator("#podium li")).to_have_count(2)
    expect(phones[0].get_by_role("link", name="Back to the party")).to_be_visible()
    phones[0].clock.fast_forward(10_000)
    expect(phones[0].locator("h1")).to_have_text("The party is over")
    expect(phones[0].locator("#standings li")).to_have_count(2)
    assert_accessible(phones[0])
