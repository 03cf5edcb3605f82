from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.games.accounts.people import PASSWORD, new_username


def test_from_guest_to_account_to_erasure(server, open_page):
    page, username = open_page(phone=True), new_username()

    def press(name):
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.tap()

    page.request.post(f"{server.url}/api/guests/", data={"name": "Ada"})
    page.goto(f"{server.url}/profile/")
    press("Make an account")
    expect(page.get_by_label("Your name")).to_have_value("Ada")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Choose a password").fill(PASSWORD)
    page.get_by_label("Type it again").fill(PASSWORD)
    press("Make my account")
    expect(page.get_by_text("Your account is ready")).to_be_visible()

    press("Sign out")
    press("Sign in")
    page.get_by_label("Username").fill(f"{username.upper()} ")
    page.get_by_label("Password").fill("not this one")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("don't match")
    assert_accessible(page)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")

    press("Your profile")
    press("Settings")
    press("Erase my account")
    page.get_by_label("Your current password").fill(PASSWORD)
    press("Erase me for good")
    expect(page.get_by_text("Your account is erased")).to_be_visible()
    expect(page.get_by_label("Your name")).to_be_empty()
