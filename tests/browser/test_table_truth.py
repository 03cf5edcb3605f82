"""Screens say what is true now: after a reload, a lost link or someone else's press."""

import re

import pytest
from playwright.sync_api import expect

from games.accounts import actions
from games.accounts.models import Player
from games.log.bulk import store_games
from games.rules import commands as c
from games.rules.rulesets import CURRENT
from tests.browser.sitting import SMALL_PHONE, Cable, Person, Script, sit, table_for
from tests.support.table import card


@pytest.fixture
def ada(server, open_page):
    page = open_page(**SMALL_PHONE, allow="ERR_FAILED")
    return Person(page, "touch").become_guest(server, "Ada")


def test_a_pause_keeps_its_author_and_its_clock_when_the_host_changes(server, ada):
    bo = Script(server, "Bo")
    table = table_for([bo, ada], ago=7_000)
    table.wait(5_000)
    table.act(0, "pause")
    table.do(c.Leave(bo.pseudonym))
    store_games([table.steps])
    watcher = ada.page.context.browser.new_page()
    ada.open(server, table.game)
    watcher.goto(ada.page.url)

    expect(ada.button("Resume")).to_be_visible()
    for page in (ada.page, watcher):
        expect(page.locator("#curtain-words")).to_have_text("Paused by Bo")
        expect(page.locator("#clock")).to_have_text("0:05")
    watcher.close()


def test_the_clock_stands_still_without_the_server(server, ada):
    ada.page.clock.install()
    cable = Cable(ada.page)
    sit(server, table_for([ada], players=2), ada)
    cable.cut()
    expect(ada.page.locator("#connection")).to_contain_text("Reconnecting")
    stopped = ada.page.locator("#clock").inner_text()
    ada.page.clock.run_for(5_000)
    assert ada.page.locator("#clock").inner_text() == stopped


def test_notices_end_with_their_cause(server, ada):
    bo = Script(server, "Bo")
    game = bo.create_game()
    cable = Cable(ada.page)
    ada.open(server, game).press(ada.button("Join the game"))
    expect(ada.button("Leave")).to_be_visible()
    news = ada.page.locator("#lobby-news")
    bo.post(f"/api/games/{game}/leave/")
    expect(news).to_have_text("You are now the host.")
    bo.join(game)
    with bo.connect(game):
        expect(ada.page.get_by_role("heading", name="Bo’s table")).to_be_visible()
        expect(news).to_be_hidden(timeout=2_000)

        ada.page.route("**/leave/", lambda route: route.abort())
        cable.cut()
        ada.press(ada.button("Leave"))
        expect(news).to_contain_text("reach the server")
        cable.mend()
        expect(ada.page.locator("#connection")).to_be_empty()
        expect(news).to_be_hidden(timeout=2_000)


def test_signing_up_in_another_tab_carries_on_and_a_suspension_is_named(server, ada):
    sit(server, table_for([ada], players=2), ada)
    tab = ada.page.context.new_page()
    tab.goto(f"{server.url}/account/sign-up/")
    tab.get_by_label("Username").fill(f"ada-{ada.pseudonym}")
    for field in tab.locator("[type=password]").all():
        field.fill("a long walk home")
    with ada.page.expect_websocket():
        tab.get_by_role("button", name="Make my account").click()
    ada.pick_up(0)

    actions.suspend(Player.objects.get(pseudonym=ada.pseudonym))
    expect(ada.page.locator("#ended-words")).to_contain_text("suspended")


def test_someone_who_was_only_idle_is_not_back(server, ada):
    bo = Script(server, "Bo")
    table = table_for([ada, bo], ago=CURRENT.idle_warning)
    table.wait(CURRENT.idle_warning)
    sit(server, table, ada)
    with bo.connect(table.game) as socket:
        socket.act("pick_up", pile=0)
        expect(ada.page.locator(".seat .is-held")).to_have_count(1)
        assert "Bo" not in ada.notice.inner_text()


def test_a_spectator_keeps_the_names_and_a_latecomer_gets_none(server, ada, open_page):
    bo = Script(server, "Bo")
    table = table_for([bo], players=2).turn_up(0)
    sit(server, table, ada)
    with bo.connect(table.game) as socket:
        socket.act("call")
    expect(ada.page.locator("#result-title")).to_have_text("Bo wins!")
    ada.page.reload()
    expect(ada.page.locator("#result-title")).to_have_text("Bo wins!")
    late = Person(open_page()).open(server, table.game)
    expect(late.page.locator("#result-title")).to_have_text("Player 1 wins!")


def test_a_verdict_shows_in_the_next_check_and_namesakes_differ(server, ada):
    one, other = Script(server, "Alexandra"), Script(server, "\u0410lexandra")
    table = table_for([ada, one, other], (card(8), card(18)), verification="players")
    sit(server, table.turn_up(1).turn_up(2), ada)
    with one.connect(table.game) as first, other.connect(table.game) as second:
        first.act("call")
        second.act("call")
        ada.press(ada.page.get_by_role("button", name="Challenge pile 3"))
        expect(ada.page.locator("#check-title")).to_have_text("\u0410lexandra (3) called Piles!")
        earlier = ada.page.locator("#check-earlier")
        expect(earlier).to_contain_text("Alexandra (2) called too soon.")
        expect(earlier.get_by_role("img")).to_be_in_viewport(ratio=1)
        expect(ada.page.locator("#confirm")).to_be_in_viewport(ratio=1)


def test_join_seats_you_and_a_removal_lasts_until_the_host_lifts_it(server, open_page):
    host = Script(server, "Hostess")
    game = host.create_game(public=True)
    bo = Person(open_page(**SMALL_PHONE), "touch")
    with host.connect(game) as socket:
        bo.page.goto(server.url)
        bo.page.locator(f"#tables button[value='{game}']").tap()
        expect(bo.button("I’m ready")).to_be_visible()

        host.delete(f"/api/games/{game}/seats/1/")
        for _ in range(2):
            expect(bo.page.locator("#lobby-news")).to_contain_text("The host removed you")
            expect(bo.page.locator("#join")).to_be_hidden()
            bo.open(server, game)
        removal = socket.wait_for_message(kind="seat_removed")["seq"]
        host.delete(f"/api/games/{game}/removals/{removal}/")
    expect(bo.button("Join the game")).to_be_visible()
    expect(bo.page.locator("#lobby-news")).not_to_contain_text("removed")


def test_start_is_offered_only_when_it_would_start_the_game(server, ada):
    game, bo = ada.create_game(), Script(server, "Bo")
    bo.join(game)
    ada.open(server, game)
    expect(ada.page.locator("#ready")).to_have_text("I’m ready")
    with bo.connect(game) as socket:
        socket.act("ready")
        ada.press(ada.button("Start with 2 players"))
        expect(ada.page.locator("#play")).to_be_visible()


def test_a_rematch_names_who_is_awaited_and_stops_inviting_once_dealt(server, ada, open_page):
    bo, cy = Script(server, "Bo"), Person(open_page(**SMALL_PHONE)).become_guest(server, "Cy")
    table = table_for([ada, bo, cy])
    table.call(0)
    sit(server, table, ada, cy)
    ada.press(ada.button("Rematch"))
    awaited = ada.page.locator("#lobby-awaited")
    expect(awaited).to_have_text("Bo and Cy have yet to join the rematch.")
    expect(cy.page.locator("#result-news")).to_have_text("Ada wants a rematch.")

    following = bo.post(f"/api/games/{table.game}/rematch/").json()["id"]
    expect(awaited).to_have_text("Cy has yet to join the rematch.")
    with bo.connect(following) as socket:
        socket.act("ready")
        ada.press(ada.button("Start with 2 players"))
        expect(cy.page.locator("#result-news")).to_have_text("The rematch has started without you.")
        cy.press(cy.button("Watch the rematch"))
        cy.page.wait_for_url(re.compile(following))
