"""A rated win, from the call to the profile's chart and the leaderboard."""

from playwright.sync_api import expect

from games.accounts.models import Player
from games.ratings.current import record_of
from games.ratings.formula import SETTLED_AFTER
from tests.browser.axe import assert_accessible
from tests.browser.sitting import SMALL_PHONE, Person, sit
from tests.games.accounts.people import guest, new_username
from tests.games.ratings.quick import QuickTable, quick_win


def test_a_win_shows_its_points_and_settles_a_rating(server, open_page):
    ada = Person(open_page(**SMALL_PHONE)).become_guest(server, "Ada")
    page, player = ada.page, Player.objects.get(pseudonym=ada.pseudonym)
    for game in range(SETTLED_AFTER - 1):
        quick_win(*((player, "medium") if game % 3 else (guest(), player)))
    before = record_of(ada.pseudonym).points

    sit(server, QuickTable(player, guest(), idle_rule=False).turn_up(0), ada)
    ada.call()
    line = page.get_by_role("status").filter(has_text="Your rating")
    expect(line).to_be_visible()
    after = record_of(ada.pseudonym).points
    expect(line).to_have_text(f"Your rating: {after} (+{after - before})")
    page.reload()
    expect(line).to_be_visible()

    page.goto(f"{server.url}/profile/")
    expect(page.get_by_role("figure")).to_contain_text(f"to {after} in your last 10 rated games")
    assert_accessible(page)

    player.is_guest, player.username = False, new_username()
    player.save()
    page.goto(f"{server.url}/leaderboard/")
    expect(page.get_by_role("row").filter(has_text="(you)")).to_contain_text(player.nickname)
    assert_accessible(page)
