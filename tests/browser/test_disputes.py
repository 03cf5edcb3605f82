import re

import pytest
from playwright.sync_api import expect

from games.rules import commands as c
from tests.browser.axe import assert_accessible
from tests.support.disputes import Person, dispute, false_win, people, rule, sign_in, stored


def press(page, name):
    page.get_by_role("button", name=name).click()


def win_falsely(ada, ben, bens_page):
    """Ada calls on her piles as they were dealt, and Ben confirms without looking."""
    game = ada.create_game(verification="players")
    ben.join(game)
    with ada.connect(game) as socket:
        socket.act("ready")
        bens_page.goto(f"{ada.server.url}/games/{game}/")
        press(bens_page, re.compile("ready", re.I))
        socket.wait_for_phase("playing")
        for pile in range(6):
            socket.act("pick_up", pile=pile)
            socket.act("turn_up")
        socket.act("call")
        press(bens_page, "Confirm")
        socket.wait_for_phase("finished")
    assert socket.view["winner"] == 0
    return game


def test_from_a_false_call_that_stood_to_a_ruling_and_an_appeal(server, open_page):
    cast = people(server, "Ada", "Ben") + people(server, "Mia", "Noor", role="moderator")
    ada, ben, mia, noor = (sign_in(open_page(phone=p.name == "Ben"), server, p) for p in cast)
    game = win_falsely(*cast[:2], ben)

    ben.get_by_role("link", name="Dispute a call").click()
    ben.get_by_label("What went wrong?").fill("Her piles were <b>all mixed</b>.")
    press(ben, "Send the dispute")
    expect(ben.locator("[data-status=open]")).to_contain_text("Her piles were <b>all mixed</b>.")
    expect(ben.get_by_text("Dispute this call")).to_have_count(0)

    [case] = cast[1].get("/api/disputes/").json()["results"]
    mia.goto(f"{server.url}/moderation/")
    while not (entry := mia.locator(f"[data-case='{case['id']}'] a")).count():
        with mia.expect_navigation():
            mia.get_by_role("link", name="Next", exact=True).click()
    entry.click()
    expect(mia.get_by_role("heading", name="A false call")).to_be_visible()
    expect(mia.locator("[data-piles] [data-card]")).to_have_count(24)
    expect(mia.locator("[data-piles] .is-odd").first).to_be_visible()
    expect(mia.locator("[data-witnesses]")).to_contain_text("Ben confirms")
    expect(mia.frame_locator("iframe").locator("[data-card]").first).to_be_visible()

    mia.get_by_label("Reason").fill("Ada’s call was false.")
    press(mia, "Claim")
    expect(mia.get_by_text("You hold this case")).to_be_visible()
    noor.goto(mia.url)
    expect(noor.get_by_text("Mia holds this case")).to_be_visible()
    expect(noor.get_by_role("button", name="Give the ruling")).to_be_disabled()
    mia.get_by_label("Winner", exact=True).select_option("1")
    press(mia, "Give the ruling")
    expect(mia.locator("[data-result=ruled]")).to_have_text("Ben wins")

    ada.goto(server.url)
    ada.get_by_role("link", name="Read the ruling").click()
    expect(ada.locator("[data-result]")).to_have_text(["Ada won", "Ben wins"])
    expect(ada.get_by_text("Ada’s call was false.")).to_be_visible()
    ada.get_by_text("Appeal against this ruling").click()
    ada.get_by_label("Why is the ruling wrong?").fill("Ben had no sets either.")
    press(ada, "Send the appeal")
    expect(ada.locator("[data-status=appealed]")).to_be_visible()

    mia.reload()
    expect(mia.locator("[data-closed]")).to_contain_text("another moderator")
    noor.reload()
    noor.get_by_label("The game is void").check()
    noor.get_by_label("Reason").fill("Nobody had six sets.")
    press(noor, "Give the ruling")
    expect(noor.locator("[data-result=ruled]")).to_have_text("The game is void")

    ben.goto(server.url)
    expect(ben.locator("[data-ruling-notice]")).to_contain_text("the game is void")
    ben.get_by_role("link", name="Read the ruling").click()
    expect(ben.locator("[data-status=final]")).to_contain_text("Nobody had six sets.")
    expect(ben.get_by_text("Appeal against this ruling")).to_have_count(0)
    ben.goto(server.url)
    expect(ben.locator("[data-ruling-notice]")).to_have_count(0)
    assert cast[0].get(f"/api/games/{game}/").json()["winner"] is None


def test_a_lost_claim_keeps_what_was_typed_and_a_release_frees_the_case(server, open_page):
    mia, noor = people(server, "Mia", "Noor", role="moderator")
    ada, ben = people(server, "Ada", "Ben")
    table = false_win([ada, ben])
    id = dispute(table)
    table.do(c.ClaimDispute(id, mia.pseudonym))
    stored(table)
    page = sign_in(open_page(allow="409"), server, mia)
    page.clock.install()
    page.goto(f"{server.url}/moderation/{id}/")
    press(page, "Release")
    expect(page.get_by_text("Nobody holds this case")).to_be_visible()

    noor.post(f"/api/disputes/{id}/claim/")
    page.get_by_label("The game is void").check()
    page.get_by_label("Reason").fill("Nobody won.")
    press(page, "Give the ruling")
    expect(page.get_by_role("alert")).to_contain_text("Another moderator")
    expect(page.get_by_text("Noor holds this case")).to_be_visible()

    noor.post(f"/api/disputes/{id}/release/")
    page.clock.run_for(5000)
    expect(page.get_by_text("Nobody holds this case")).to_be_visible()

    call = table.state.calls[1].seq
    ada.post(f"/api/games/{table.game}/disputes/", {"call": call, "reason": "Ben was late."})
    page.clock.run_for(5000)
    expect(page.locator(".story")).to_contain_text("Ben was late.")
    expect(page.get_by_label("The game is void")).not_to_be_checked()
    page.get_by_label("The game is void").check()
    press(page, "Give the ruling")
    expect(page.locator(".story")).to_contain_text("Nobody won.")


def test_a_moderator_resets_a_name_and_suspends(server, open_page):
    rude = Person(server, "Rude")
    page = sign_in(open_page(), server, Person(server, "Mia", "moderator"))
    page.goto(f"{server.url}/moderation/players/?q=rude")
    page.get_by_role("link", name="Rude").first.click()
    for button, kind in (("Reset the name", "name_reset"), ("Suspend", "suspended")):
        page.get_by_label("Reason").fill("Not for children.")
        press(page, button)
        expect(page.locator(f"[data-act={kind}]")).to_contain_text("Not for children.")
        page.wait_for_load_state()
    expect(page.get_by_role("heading", level=1)).not_to_have_text("Rude")
    assert rude.get("/api/me/").status_code == 401


@pytest.mark.parametrize(("phone", "theme"), [(True, "dark"), (False, "light")])
def test_the_pages_are_accessible_and_fit(server, open_page, phone, theme):
    ada, ben = people(server, "W" * 30, "Ben")
    mia = Person(server, "Mia", "moderator")
    table = false_win([ada, ben], ruleset=1)  # So that the pages hold every form at once.
    case = dispute(table, 0, "w" * 2000)
    rule(table, dispute(table), mia, "award", 1)
    late = stored(table).state.calls[1].seq
    moderation = (f"{case}/", "", f"audit/?moderator={mia.pseudonym}")
    for person, paths in (
        (mia, [f"/moderation/{path}" for path in moderation]),
        (ada, [f"/games/{table.game}/disputes/?call={late}"]),
    ):
        page = sign_in(open_page(phone=phone, color_scheme=theme), server, person)
        for path in paths:
            page.goto(server.url + path)
            expect(page.locator("[data-piles] script")).to_have_count(0)
            assert_accessible(page)
            assert (
                page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
            )
    expect(page.locator(f"#call-{late}").get_by_label("What went wrong?")).to_be_focused()
