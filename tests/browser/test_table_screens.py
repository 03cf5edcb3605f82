"""The lobby, the table's states and the result, as people see them."""

import re

import pytest
from playwright.sync_api import expect

from games.rules import commands as c
from games.rules.rulesets import CURRENT
from tests.browser.axe import assert_accessible
from tests.browser.sitting import SMALL_PHONE, Person, Script, sit, state_of, table_for
from tests.support.table import card

MEASURE_TARGETS = """targets => targets.filter(each => each.offsetParent).map(each => {
    const {x, y, width, height, right, bottom} = each.getBoundingClientRect();
    const reached = each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    return {x, y, width, height, right, bottom, reached};
})"""


@pytest.fixture
def ada(server, open_page):
    return Person(open_page()).become_guest(server, "Ada")


def assert_accessible_in_both_themes(page):
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        assert_accessible(page)


def test_the_host_runs_the_lobby(server, ada, open_page):
    game = ada.create_game()
    ada.open(server, game)
    expect(ada.button("I’m ready")).to_be_disabled()
    expect(ada.page.get_by_text("--host 0.0.0.0")).to_be_visible()
    ada.press(ada.button("Copy"))
    expect(ada.button("Copied")).to_be_visible()

    bo = Person(open_page()).become_guest(server, "<b>Bo</b>").open(server, game)
    bo.press(bo.button("Join the game"))
    ada.press(ada.button("Add a bot: hard"))
    expect(ada.button("I’m ready")).to_be_enabled()
    ada.page.get_by_label("Bigger middle").check()
    expect(bo.page.get_by_label("Bigger middle")).to_be_checked()
    expect(bo.page.get_by_label("Bigger middle")).to_be_disabled()
    assert_accessible_in_both_themes(ada.page)

    ada.press(ada.button("Remove <b>Bo</b>"))
    expect(bo.page.get_by_role("alert")).to_contain_text("The host removed you")
    ada.press(ada.button("Let back in"))
    expect(ada.button("Let back in")).to_be_hidden()
    bo.press(bo.button("Join the game"))
    bo.press(bo.button("I’m ready"))
    expect(ada.page.locator("#lobby-seats li").nth(1)).not_to_contain_text("not ready")
    ada.press(ada.button("Leave"))
    ada.page.wait_for_url(f"{server.url}/")
    expect(bo.button("Start with 2 players")).to_be_enabled()


def test_a_first_visit_is_light_and_offers_a_walk_through(server, open_page):
    game = Script(server, "Ada").create_game()
    bo = Person(open_page(**SMALL_PHONE), "touch").open(server, game)
    assert 20_000 < bo.bytes_loaded() < 200_000

    bo.page.get_by_role("link", name="First game? Practise first").tap()
    expect(bo.button("Pick up the pile")).to_be_in_viewport()
    for name in ("Pick up the pile", "green laced boot", "green star T-shirt"):
        bo.press(bo.button(name))
    expect(bo.page.get_by_text("Not that one.")).to_be_visible()
    for name in ("green striped T-shirt", "Turn up", "Piles!"):
        bo.press(bo.button(name))
    expect(bo.button("Skip")).to_be_hidden()
    expect(bo.page.get_by_label("Your name")).to_be_in_viewport()
    expect(bo.open(server, game).button("Skip")).to_be_hidden()


def test_eight_players_and_sixteen_cards_fit_a_small_phone(server, open_page):
    ada = Person(open_page(**SMALL_PHONE), "touch").become_guest(server, "Ada")
    table = table_for([ada], players=8, variant=True)
    for seat in range(8):
        table.turn_up(seat, range(seat % 6))
        table.act(seat, "pick_up", pile=5)
        table.act(seat, "discard", card=card(seat * 6 + 5))
    sit(server, table, ada)
    expect(ada.page.locator(".board-centre [data-card]")).to_have_count(16)

    targets = ada.page.locator("#play button, .seat").evaluate_all(MEASURE_TARGETS)
    assert len(targets) >= 7 + 16 + 4 + 6 + 3
    for box in targets:
        assert min(box["width"], box["height"]) >= 44 and box["reached"], box
        assert min(box["x"], box["y"]) >= 0 and box["right"] <= 360 and box["bottom"] <= 640, box
    root = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert ada.page.evaluate(root) == [360, 640]
    assert_accessible_in_both_themes(ada.page)


def test_a_pause_hides_the_cards_and_a_spectator_never_sees_a_hand(server, ada, open_page):
    table = table_for([ada], players=2)
    sit(server, table, ada)
    watcher = Person(open_page()).open(server, table.game)
    ada.pick_up(0)
    expect(ada.page.locator("#spoken")).to_contain_text("red striped T-shirt")
    expect(watcher.page.locator(".pile.is-held")).to_have_count(1)
    expect(watcher.page.locator("[data-card]")).to_have_count(4)

    ada.press(ada.button("Pause"))
    expect(watcher.page.locator("#curtain")).to_contain_text("Paused by Ada")
    for person in (ada, watcher):
        expect(person.page.locator("[data-card]")).to_have_count(0)
    ada.press(ada.button("Resume"))
    expect(watcher.page.locator("#curtain")).to_have_text(re.compile("[123]"))


def test_an_idle_player_is_warned_until_they_move(server, ada):
    table = table_for([ada], players=2, ago=CURRENT.idle_warning)
    table.wait(CURRENT.idle_warning)
    sit(server, table, ada)
    expect(ada.notice).to_contain_text("Still there?")
    ada.pick_up(0)
    expect(ada.notice).not_to_contain_text("stand-in")


def test_a_stalemate_is_announced_and_the_result_gives_everyones_place(server, ada):
    swaps = (card(6, 3), card(18)), (card(12, 3), card(13, 3))
    table = table_for([ada], *swaps, players=3, ago=116_000)
    table.potter(115_000)
    sit(server, table, ada)
    expect(ada.notice).to_contain_text("Stuck?")
    expect(ada.page.locator("#clock")).to_have_text(re.compile(r"0:0\d left"))

    expect(ada.page.locator("#result-words")).to_contain_text("Nobody got any closer")
    expect(ada.page.locator("#standings li")).to_contain_text(
        ["winner24 of 24", "2nd23 of 24", "3rd22 of 24"]
    )


def test_a_false_call_shows_its_odd_card_and_play_goes_on(server, ada):
    table = table_for([ada], (card(2), card(12)), players=2).turn_up(0)
    sit(server, table, ada)
    ada.call()
    expect(ada.page.locator(".board-verdict [data-card]")).to_have_count(24)
    expect(ada.page.locator(".is-odd")).to_have_attribute("data-card", card(12))
    ada.pick_up(2)
    expect(ada.page.locator(".is-marked")).to_have_attribute("data-card", card(12))


def test_players_challenge_one_call_and_confirm_the_next(server, ada):
    bo = Script(server, "Bo")
    table = table_for([ada, bo], (card(8), card(12)), verification="players").turn_up(1)
    sit(server, table, ada)
    ada.by = "keys"
    with bo.connect(table.game) as socket:
        socket.act("call")
        ada.press(ada.page.get_by_role("button", name="Challenge pile 3"))
        expect(ada.notice).to_have_text("Bo called too soon. Play on!")

        socket.send("pick_up", pile=2)
        socket.send("turn_up")
        socket.act("call")
        ada.press(ada.page.locator("#confirm"))
    expect(ada.page.get_by_role("heading", name="Bo wins!")).to_be_visible()
    expect(ada.page.locator("#calls li")).to_have_text(
        [re.compile("rejected"), re.compile("stood")]
    )
    assert [len(call.votes) for call in state_of(table.game).calls] == [1, 1]


def test_a_ruling_stands_beside_the_original_result(server, ada):
    table = table_for([ada], players=2)
    table.call(1)
    call, dispute, digest = table.state.calls[0].seq, table.game, "0" * 64
    table.do(c.OpenDispute(dispute, 0, call, digest))
    table.do(c.RuleOnDispute(dispute, "moderator", "award", 0, digest))
    sit(server, table, ada)

    expect(ada.page.get_by_role("heading", name="You win!")).to_be_visible()
    expect(ada.page.locator("#result-ruling")).to_have_text(
        "A moderator awarded the win to Ada. At the table, Player 2 had won."
    )
    for name, path in (
        ("Dispute a call", "games/{}/disputes"),
        ("Read the ruling", "games/{}/disputes"),
        ("Watch the replay", "replays/{}"),
    ):
        link = ada.page.get_by_role("link", name=name)
        expect(link).to_have_attribute("href", f"/{path.format(table.game)}/")
    assert_accessible_in_both_themes(ada.page)
