from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.support.disputes import people, sign_in


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def send_report(page, name, reason):
    page.get_by_role("radio", name=name).check()
    page.get_by_label(reason).check()
    press(page, "Send the report")
    expect(page.get_by_text("Your report is with the moderators")).to_be_visible()


def test_from_a_report_at_the_table_to_its_outcome(server, open_page):
    ada, rude, cy = people(server, "Ada", "<b>Rude</b>", "Cy")
    moderators = people(server, "Mia", "Noor", role="moderator")
    mia, noor = (sign_in(open_page(), server, each) for each in moderators)
    phone, game = sign_in(open_page(phone=True), server, ada), ada.create_game()
    cy.join(game)
    phone.goto(f"{server.url}/games/{game}/")

    press(phone, "Report a player")
    phone.get_by_role("radio", name="Cy").check()
    cy.post(f"/api/games/{game}/leave/")
    rude.join(game)
    expect(phone.get_by_role("radio", name="<b>Rude</b>")).not_to_be_checked()
    assert_accessible(phone)
    send_report(phone, "Rude", "An unkind name")

    noor.clock.install()
    mia.goto(f"{server.url}/moderation/players/{rude.pseudonym}/")
    expect(mia.locator("[data-name-then]")).to_have_text("<b>Rude</b>")
    press(mia, "Claim")
    expect(mia.get_by_text("You hold this case")).to_be_visible()
    assert_accessible(mia)
    noor.goto(mia.url)
    expect(noor.get_by_role("button", name="Close the reports")).to_be_disabled()
    press(mia, "Release")
    expect(mia.get_by_text("Nobody holds this case")).to_be_visible()

    ada.post(f"/api/games/{game}/reports/", {"seat": 1, "reason": "spoiling"})
    noor.clock.fast_forward(5000)
    expect(noor.get_by_text("Nobody holds this case")).to_be_visible()
    expect(noor.get_by_role("checkbox", name="Spoiling")).not_to_be_checked()
    noor.get_by_label("Reset the name").check()
    noor.get_by_label("Reason").fill("Please be kind.")
    press(noor, "Close the reports")
    expect(noor.get_by_role("heading", level=1)).to_have_text(rude.player.nickname)
    expect(noor.get_by_role("checkbox")).to_have_count(1)

    phone.goto(server.url)
    expect(phone.locator("[data-report-notice]")).to_contain_text("took the name away")
