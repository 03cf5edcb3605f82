import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from games.protocol.views import view
from replays.viewer.game_file import check_file
from tests.browser.axe import assert_accessible
from tests.games.accounts.people import guest, signed_in
from tests.replays.viewer import scripts
from tests.replays.viewer.stored import store


@pytest.fixture(scope="module")
def people(database):
    return [guest(name) for name in ("Ada", "Grace", "<img src=x>")]


@pytest.fixture(scope="module")
def table(people):
    table = scripts.dispute(scripts.eventful([each.pseudonym for each in people]))
    store(table)
    return table


@pytest.fixture(scope="module")
def match(database):
    match = scripts.bots(2)
    store(match)
    return match


@pytest.fixture
def watch(open_page, server):
    def watch(game, query="", player=None, **options):
        page = open_page(**options)
        if player:
            name = settings.SESSION_COOKIE_NAME
            value = signed_in(player).cookies[name].value
            page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
        page.goto(f"{server.url}/replays/{game.head.game}/?{query}")
        page.wait_for_selector("#stage[data-seq]")
        return page

    return watch


def seq_of(game, kind, **fields):
    events = (step for step in game.steps if step.record.kind == kind)
    found = (s for s in events if all(getattr(s.event, k) == v for k, v in fields.items()))
    return next(found).record.seq


def expect_seq(page, seq):
    expect(page.locator("#stage")).to_have_attribute("data-seq", str(seq), timeout=30_000)


def cards_on(page):
    cards = page.locator("#stage [data-card]:not(.is-flying)")
    return sorted(cards.evaluate_all("cards => cards.map(card => card.dataset.card)"))


def cards_in(game, seq, viewer):
    return sorted(re.findall(r"\w+-\w+:\w+", repr(view(game.steps[seq - 1].state, viewer, {}))))


def test_stepping_and_seeking_by_keyboard_and_mouse(watch, match):
    page, last = watch(match), len(match.steps)
    expect_seq(page, seq_of(match, "play_started"))
    page.keyboard.press("End")
    expect_seq(page, last)
    assert page.get_by_role("listbox", name="Events").get_by_role("option").count() < 30
    page.keyboard.press("ArrowLeft")
    page.get_by_role("button", name="Step back").click()
    expect_seq(page, last - 2)
    assert cards_on(page) == cards_in(match, last - 2, "open")

    page.get_by_role("slider").click()
    expect(page.locator("#stage")).not_to_have_attribute("data-seq", str(last - 2))
    middle = int(page.locator("#stage").get_attribute("data-seq"))
    assert last / 4 < middle < 3 * last / 4
    page.keyboard.press("ArrowRight")
    page.keyboard.press("v")
    expect(page).to_have_url(re.compile(rf"\?seq={middle + 1}&seat=0$"))
    assert cards_on(page) == cards_in(match, middle + 1, 0)

    page.reload()
    expect_seq(page, middle + 1)
    assert cards_on(page) == cards_in(match, middle + 1, 0)


@pytest.mark.parametrize(("speed", "ms"), [("0.25", 5000), ("16", 500)])
def test_playback_keeps_the_games_own_time(watch, match, speed, ms):
    page = watch(match)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.get_by_label("Speed").select_option(speed)
    page.get_by_role("button", name="Play", exact=True).click()
    page.clock.run_for(ms)
    page.get_by_role("button", name="Pause").click()
    shown = float(page.locator("#clock").inner_text().removeprefix("0:"))
    assert shown == pytest.approx(ms * float(speed) / 1000, abs=0.3)


def test_marks_filters_and_a_cards_journey(watch, table):
    page, lost = watch(table), seq_of(table, "action_refused", code="card_gone")
    words = "Player 2 loses the red ruffled dress to Player 1 by 37 ms"
    tick = page.locator(".mark-grab").bounding_box()
    page.mouse.click(tick["x"] + tick["width"] / 2 + 3, tick["y"] + tick["height"] / 2)
    expect_seq(page, lost)
    expect(page.locator(".track-tip")).to_contain_text(words)
    expect(page.locator("#caption")).to_have_text(f"{words} round trip 110 ms")
    for mark in ("set", "mixed", "disconnected", "stand_in", "call"):
        expect(page.locator(f".mark-{mark}").first).to_be_attached()

    rows = page.locator("#events").get_by_role("option")
    page.get_by_label("Kind of event").select_option("exchange")
    page.get_by_label("Whose events").select_option("0")
    expect(rows).to_have_count(4)
    rows.filter(has_text="round trip 12 ms, held 98 ms").click()
    expect_seq(page, lost - 1)

    page.locator(f'#stage .pile [data-card="{scripts.RACED}"]').click()
    stops = page.locator("#journey").get_by_role("option")
    expect(stops).to_contain_text(["Dealt", "Taken by Player 1", "Missed", "Discarded"])
    stops.last.click()
    expect(page.locator(".board-centre .is-marked")).to_have_attribute("data-card", scripts.RACED)
    page.get_by_label("Watch with").select_option("2")
    expect(stops).to_contain_text(["Turned face up", "Taken by Player 1", "Discarded"])
    expect(stops).to_have_count(3)
    assert_accessible(page)


def test_a_player_sees_names_and_calls_and_takes_the_game_home(watch, table, people):
    page = watch(table, player=people[1], color_scheme="dark", permissions=["clipboard-read"])
    expect(page.get_by_role("heading", level=1)).to_contain_text("<img src=x> won by a ruling")
    assert_accessible(page)
    page.get_by_role("tab", name="Calls (4)").click()
    stood, call = page.get_by_role("article").first, table.state.result.call.seq
    expect(stood.locator(".is-odd")).to_have_attribute("data-card", scripts.ODD)
    expect(stood.get_by_role("link", name="Dispute this call")).to_have_attribute(
        "href", f"/games/{table.game}/disputes/?call={call}"
    )
    expect(stood).to_contain_text("A moderator rules the game void")
    stood.get_by_role("button", name="Ada calls").click()
    expect(page.locator("#stage .is-marked")).to_have_attribute("data-card", scripts.ODD)
    assert_accessible(page)

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"/{table.game}/?seq={call}")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    saved = check_file(download.value.path())[1]
    assert (saved.seq, saved.seats, saved.winner) == (table.state.seq, table.state.seats, 2)


def test_on_a_phone_by_touch(watch, table):
    page = watch(table, "seq=nonsense&seat=9", phone=True)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="Step forward").tap()
    expect_seq(page, seq_of(table, "play_started") + 1)
    page.get_by_role("button", name="Next highlight").tap()
    expect_seq(page, seq_of(table, "action_refused", code="card_gone"))
    page.get_by_role("tab", name="Calls").tap()
    expect(page.get_by_role("article")).to_have_count(4)
    expect(page.get_by_role("link", name="Dispute")).to_have_count(0)
    assert "Ada" not in page.content()


def test_an_embedded_clip_keeps_to_its_range(watch, table):
    page = watch(table, "embed=1&from=70&to=75")
    expect_seq(page, 70)
    expect(page.get_by_role("banner")).to_have_count(0)
    page.keyboard.press("ArrowLeft")
    expect_seq(page, 70)
    page.get_by_label("Speed").select_option("16")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_role("slider")).to_have_value("1", timeout=30_000)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect_seq(page, 75)


def test_a_lost_connection_is_shown_and_then_forgotten(watch, match):
    page = watch(match, allow="ERR_INTERNET_DISCONNECTED")
    page.context.set_offline(True)
    page.keyboard.press("End")
    expect(page.get_by_role("alert")).to_contain_text("can't reach the server")
    page.context.set_offline(False)
    expect_seq(page, len(match.steps))
    expect(page.get_by_role("alert")).to_be_hidden()
