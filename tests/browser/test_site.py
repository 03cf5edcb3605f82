"""The pages around the game."""

import re

import pytest
from playwright.sync_api import expect

from games.accounts import actions, sign_in_links
from games.accounts.models import Player
from tests.browser.axe import assert_accessible
from tests.games.accounts.people import account, guest, win
from tests.support.client import Account

TABLE = re.compile(r"/games/([\da-f-]{36})/")


def game_on(page):
    expect(page).to_have_url(TABLE)
    return page.request.get(page.url.replace("/games/", "/api/games/")).json()


def test_a_name_and_one_key_make_a_private_table(server, open_page):
    page = open_page()
    page.goto(server.url)
    expect(page.get_by_role("button", name="Make a table")).to_be_enabled()
    page.get_by_label("Your name").focus()
    page.keyboard.type(" Zoë ")
    page.keyboard.press("Enter")
    game = game_on(page)
    assert (game["public"], [seat["name"] for seat in game["seats"]]) == (False, ["Zoë"])

    page.goto(server.url)
    page.get_by_role("link", name="Back to your table").click()
    assert game_on(page)["id"] == game["id"]


def test_a_bot_is_one_tap_from_the_countdown(server, open_page):
    page = open_page(phone=True)
    page.goto(server.url)
    page.get_by_role("button", name="Play a hard bot").tap()
    expect(page.locator("#curtain")).to_be_visible()
    assert [seat["bot"] for seat in game_on(page)["seats"]] == [None, "hard"]


@pytest.mark.parametrize("way", ["code", "list"])
def test_a_typed_name_goes_along_to_a_friends_table(server, open_page, request, way):
    host = Account(server, f"<b>By {way}</b>")
    table = host.post("/api/games/", {"public": True}).json()
    request.addfinalizer(host.connect(table["id"]).close)
    page = open_page()
    page.goto(server.url)
    expect(page.get_by_role("button", name="Make a table")).to_be_enabled()
    page.get_by_label("Your name").fill("Bo")
    if way == "code":
        page.get_by_label("Table code").fill(f" {table['code'].lower()} ")
        page.keyboard.press("Enter")
    else:
        nickname = host.get("/api/me/").json()["nickname"]
        page.get_by_role("button", name=f"Join {nickname}").click()
    assert game_on(page)["id"] == table["id"]
    assert page.request.get(f"{server.url}/api/me/").json()["name"] == "Bo"


def test_the_theme_follows_the_system_until_it_is_switched(server, open_page):
    page = open_page(color_scheme="dark")
    root, toggle = page.locator("html"), page.get_by_label("Switch between light and dark")
    page.goto(f"{server.url}/leaderboard/")
    expect(root).to_have_attribute("data-theme", "dark")
    toggle.click()
    page.reload()
    expect(root).to_have_attribute("data-theme", "light")
    toggle.click()
    page.emulate_media(color_scheme="light")
    expect(root).to_have_attribute("data-theme", "light")


@pytest.mark.parametrize(("phone", "theme"), [(True, "dark"), (False, "light")])
def test_every_page_is_accessible_and_fits(server, open_page, phone, theme):
    ada = account("W" * 30)
    win(ada, guest())
    page = open_page(phone, allow="status of 404", color_scheme=theme, reduced_motion="reduce")

    def check(path):
        page.goto(server.url + path)
        expect(page.locator("[data-cards]:empty")).to_have_count(0)
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]

    for path in ("/", "/rules/", "/account/sign-up/", "/join/AAAAAA", "/nowhere/"):
        check(path)
    check(sign_in_links.issue(ada))
    page.get_by_role("button", name="Sign in").click()
    for path in ("/profile/", "/leaderboard/", "/account/", "/account/erase/"):
        check(path)


def test_the_admin_gives_a_role_under_the_content_security_policy(server, open_page):
    boss, ada = account(), account()
    actions.set_role(boss, "admin")
    page = open_page()
    page.goto(server.url + sign_in_links.issue(boss))
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("link", name="Admin").click()
    page.get_by_role("link", name="Players").last.click()
    page.locator("#searchbar").fill(ada.username)
    page.keyboard.press("Enter")
    page.get_by_role("link", name=ada.username).click()
    page.get_by_role("checkbox", name="analyst").check()
    assert_accessible(page)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("changed successfully")).to_be_visible()
    assert Player.objects.get(pk=ada.pk).is_analyst
