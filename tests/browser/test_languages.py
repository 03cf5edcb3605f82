"""People who read different languages at one table. German, the longest, is on a small phone."""

from playwright.sync_api import expect

from tests.browser.sitting import SMALL_PHONE, Person, sit, table_for

GERMAN_PHONE = SMALL_PHONE | {"viewport": {"width": 320, "height": 568}, "locale": "de-DE"}
OVERFLOWING = """() => [...document.querySelectorAll(
        "html, .panel, .roster-name, .button, .badge, h1, h2, .site-nav a")]
    .filter(each => each.checkVisibility() && !each.matches(".visually-hidden"))
    .filter(each => each.scrollWidth > each.clientWidth + 1 && each.clientWidth > 1)
    .map(each => each.textContent.trim().slice(0, 40))"""


def assert_fits(page):
    assert page.evaluate(OVERFLOWING) == [], page.url


def test_the_switch_and_the_pages_around_a_game(server, open_page):
    ada = Person(open_page(**GERMAN_PHONE), "touch")
    page = ada.page
    for path in ("/", "/rules/", "/leaderboard/", "/account/sign-in/", "/account/sign-up/"):
        page.goto(server.url + path)
        assert_fits(page)
    ada.become_guest(server, "Wilhelmina Charlotte")
    for path in ("/profile/", "/account/", f"/games/{ada.create_game()}/"):
        page.goto(server.url + path)
        expect(page.locator("#loading")).to_be_hidden()
        assert_fits(page)

    page.get_by_label("Sprache").tap()
    assert_fits(page)
    ada.press(ada.button("Español"))
    expect(page.get_by_role("heading", name="Tu mesa")).to_be_visible()


def test_each_player_reads_one_game_in_their_own_language(server, open_page):
    ada = Person(open_page(**GERMAN_PHONE), "touch").become_guest(server, "Ada")
    bo = Person(open_page(locale="fr-FR")).become_guest(server, "Bo")
    table = table_for([ada, bo], verification="players")
    sit(server, table, ada, bo)
    assert 20_000 < ada.bytes_loaded() < 200_000

    for person, words in ((ada, "Deck alle sechs Stapel auf"), (bo, "Retourne tes six piles")):
        person.call()
        expect(person.notice).to_contain_text(words)
    assert_fits(ada.page)
    ada.page.locator("#open-menu").tap()
    assert_fits(ada.page)
    ada.press(ada.button("Zurück zum Spiel"))

    for pile in range(6):
        bo.press(bo.piles.nth(pile))
        expect(bo.hand).to_have_count(4)
        bo.press(bo.button("Retourner"))
        expect(bo.piles.nth(pile).locator("[data-card]")).to_have_count(4)
    bo.call()
    expect(ada.page.locator("#check-title")).to_have_text("Bo hat „Piles!“ gerufen")
    assert_fits(ada.page)
    ada.press(ada.button("Bestätigen"))
    expect(ada.page.get_by_role("heading", name="Bo gewinnt!")).to_be_visible()
    assert_fits(ada.page)

    ada.page.goto(f"{server.url}/replays/{table.game}/")
    expect(ada.page.locator("#summary")).to_contain_text("Bo hat gewonnen")
    expect(ada.page.locator("#speed option[value='0.25']")).to_contain_text("0,25")
    assert_fits(ada.page)
    for path in ("/profile/", f"/replays/{table.game}/review/"):
        ada.page.goto(server.url + path)
        assert_fits(ada.page)
    ada.page.goto(f"{server.url}/games/{table.game}/disputes/")
    expect(ada.page.get_by_text("Am Tisch selbst geprüft.")).to_be_visible()
    assert_fits(ada.page)
