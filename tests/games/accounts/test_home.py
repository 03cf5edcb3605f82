import pytest
from django.template.loader import render_to_string

from games.accounts import actions
from games.log.bulk import store_games
from games.log.codes import code_of
from piles_backend.server.limits import RATES, Rate

from .people import Visitor, account, guest, signed_in, table_of, win

pytestmark = pytest.mark.usefixtures("database")


def test_a_code_leads_to_its_table_however_it_is_typed():
    table = table_of(guest())
    store_games([table.steps])
    code, page = code_of(table.game), f"/games/{table.game}/"
    links = (f"http://localhost{page}", f" http://localhost/join/{code} ")
    for typed in (code, f" {code[:3].lower()} - {code[3:]}\r\n", *links):
        assert Visitor().get("/join/", {"code": typed}).url == page
    assert Visitor().get(f"/join/{code.lower()}").url == page
    assert Visitor().get(f"/join/{code}/").url == page


def test_a_wrong_code_is_kept_for_mending_and_guesses_are_limited(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(RATES, "codes", Rate(1, 60))
    visitor = Visitor()
    answer = visitor.get("/join/", {"code": '"><b>'})
    assert answer.status_code == 404
    assert 'value="&quot;&gt;&lt;b&gt;"' in answer.text
    assert visitor.get("/join/AAAAAA").status_code == 429


def test_home_leads_back_to_ones_own_unfinished_tables():
    ada = guest()
    finished, running = win(ada, guest()), table_of(ada, guest()).start()
    store_games([running.steps])
    page = signed_in(ada).get("/").text
    assert running.game in page
    assert finished.game not in page
    assert running.game not in signed_in(guest()).get("/").text


@pytest.mark.parametrize(
    ("role", "link"),
    [("moderator", "/moderation/"), ("analyst", "/analytics/"), ("admin", "/admin/")],
)
def test_the_header_links_to_a_roles_pages(role, link):
    ada = account()
    assert link not in signed_in(ada).get("/rules/").text
    actions.set_role(ada, role)
    assert link in signed_in(ada).get("/rules/").text


@pytest.mark.parametrize("status", [400, 500, 503])
def test_an_error_page_needs_no_request(status, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "<h1>" in render_to_string(f"{status}.html")
