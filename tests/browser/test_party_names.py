"""A child who pressed Play before the lesson has a nickname, and no name yet."""

from playwright.sync_api import expect

from tests.games.parties.guests import Party


def test_a_nameless_guest_can_give_a_name_at_a_partys_door(server, open_page):
    party, page = Party(server), open_page(phone=True)
    nickname = page.request.post(f"{server.url}/api/guests/", data={}).json()["nickname"]
    page.goto(f"{server.url}/join/{party.code}")
    page.get_by_label("Your name").fill("Ada")
    with page.expect_event("load"):  # Chromium can hang if it is closed during the reload.
        page.get_by_role("button", name="Join the party").click()

    expect(page.get_by_role("heading", name="You’re in, Ada!")).to_be_visible()
    assert list(party.points()) == ["Ada"]
    assert page.request.get(f"{server.url}/api/me/").json()["nickname"] == nickname
