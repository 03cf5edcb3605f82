import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.log.bulk import store_games
from replays.analytics import logins
from tests.browser.axe import assert_accessible
from tests.browser.sitting import DOUBLE_TAP_SECONDS
from tests.replays.analytics.scenes import bot_games, finished_race
from tests.support.disputes import Person, sign_in
from tests.support.servers import wait_until


@pytest.fixture(scope="module")
def table(database):
    logins.provide(logins.owner_connection(), logins.console_login())
    table = finished_race()
    store_games([table.steps, *bot_games(3)])
    return table


@pytest.fixture
def visit(server, open_page, table):
    def visit(path, **options):
        page = sign_in(open_page(**options), server, Person(server, "Ana", "analyst"))
        page.goto(server.url + path)
        return page

    return visit


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def run(page, sql):
    page.get_by_label("Query", exact=True).fill(sql)
    page.get_by_label("Query", exact=True).press("Control+Enter")


@pytest.mark.parametrize("options", [{"phone": True, "color_scheme": "dark"}, {}])
def test_both_pages_fit_and_are_accessible(visit, options):
    page = visit("/analytics/", **options)
    expect(page.locator(".chart")).to_have_count(8)
    expect(page.locator("#look-alikes [data-card]").first).to_be_visible()
    assert fits_the_screen(page)
    assert_accessible(page)

    page.get_by_role("link", name="SQL console").click()
    page.locator("summary", has_text="grabs").click()
    page.get_by_role("button", name="Show 100 rows of grabs").click()
    expect(page.get_by_role("columnheader", name="winner_hold_ms")).to_be_attached()
    run(page, "SELECT * FROM grabs LIMIT 3")
    expect(page.get_by_role("status")).to_contain_text("3 rows")
    assert fits_the_screen(page)
    assert_accessible(page)


def test_filtering_the_dashboard(visit):
    page = visit("/analytics/")
    page.get_by_label("From").fill("1 Jan 1999")
    page.get_by_label("To", exact=True).fill("2 Jan 1999")
    page.get_by_label("Table size").select_option("2")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("No finished game matches")).to_be_visible()
    expect(page.get_by_label("Table size")).to_have_value("2")


def test_a_result_leads_to_its_moment_of_the_replay(visit, table):
    page = visit("/analytics/console/")
    page.get_by_label("Worked examples").select_option(label="Which races for a card were closest?")
    expect(page.get_by_role("columnheader", name="margin_ms")).to_be_visible()
    run(page, f"SELECT game_id, seq, '<b>x</b>' FROM grabs WHERE game_id = '{table.game}'")
    expect(page.get_by_role("cell", name="<b>x</b>")).to_be_visible()
    [seq] = [step.record.seq for step in table.steps if step.event.kind == "action_refused"]
    page.get_by_role("link", name=str(seq), exact=True).click()
    expect(page).to_have_url(re.compile(rf"/replays/{table.game}/\?seq={seq}\b"))
    expect(page.locator("[data-card]").first).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Query", exact=True)).to_have_value(re.compile(table.game))


def test_an_error_and_then_a_download(visit):
    page = visit("/analytics/console/", allow="400")
    run(page, "SELECT nothing FROM games")
    expect(page.get_by_role("alert")).to_contain_text('Column "nothing" does not exist')
    page.get_by_label("Query", exact=True).fill("SELECT '=1' AS a")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert Path(download.value.path()).read_bytes() == "\ufeffa\r\n'=1\r\n".encode()
    expect(page.get_by_role("alert")).to_be_hidden()


SLOW = "SELECT pg_sleep(15)"


def queries_running():
    sleeping = "SELECT FROM pg_stat_activity WHERE usename = %s AND wait_event = 'PgSleep'"
    return logins.owner_connection().execute(sleeping, [logins.console_login().role]).rowcount


def test_stop_a_new_run_and_a_reload_each_end_the_running_query(visit):
    page = visit("/analytics/console/")
    run(page, "SELECT 'old rows'")
    expect(page.get_by_role("cell", name="old rows")).to_be_visible()
    page.get_by_label("Query", exact=True).fill(SLOW)
    expect(page.get_by_text("The query has changed")).to_be_visible()

    def run_another():
        run(page, "SELECT 'new rows'")
        expect(page.get_by_role("cell", name="new rows")).to_be_visible()

    for interrupt in (page.get_by_role("button", name="Stop").click, run_another, page.reload):
        run(page, SLOW)
        wait_until(queries_running)
        expect(page.get_by_role("region", name="Result")).to_be_hidden()
        interrupt()
        wait_until(lambda: not queries_running(), timeout=10)
        expect(page.get_by_role("button", name="Stop")).to_be_disabled()
        expect(page.get_by_role("alert")).to_be_hidden()


def test_a_typed_query_outlasts_examples_a_pasted_address_and_a_reload(visit, server):
    page = visit("/analytics/console/", phone=True)
    box, restore = page.get_by_label("Query", exact=True), page.get_by_text("Bring back my query")
    box.fill("SELECT 'mine'")
    page.reload()
    expect(restore).to_be_hidden()
    for index in (1, 2):
        page.get_by_label("Worked examples").select_option(index=index)
    expect(page.get_by_role("columnheader", name="variant_seconds")).to_be_visible()

    page.goto(f"{server.url}/analytics/console/#sql=SELECT+%27shared%27")
    expect(box).to_have_value("SELECT 'shared'")
    expect(page.get_by_role("region", name="Result")).to_be_hidden()
    page.reload()
    for query in ("SELECT 'mine'", "SELECT 'shared'"):
        page.wait_for_timeout(DOUBLE_TAP_SECONDS * 1000)
        restore.click()
        expect(box).to_have_value(query)
