"""Over a slow link, a second tap is sent before or after the first one's cookies arrive."""

import copy
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from games.accounts import actions, idempotency, sign_in_links
from games.accounts.models import Player

from .people import PASSWORD, Visitor, account, form_of, guest, new_username, signed_in

pytestmark = pytest.mark.usefixtures("database")


def sign_up_fields():
    return {"name": "Ada", "username": new_username(), "password": PASSWORD, "again": PASSWORD}


def sign_in_fields(role="analyst"):
    actions.set_role(ada := account(), role)
    return {"username": ada.username, "password": PASSWORD}


NEW_PASSWORD = {"current": PASSWORD, "password": "a stripy hat", "again": "a stripy hat"}

# Each gives a browser, a form's address, its fields, and what the next page says.
FORMS = {
    "sign-up": lambda: (Visitor(), "/account/sign-up/", sign_up_fields(), "account is ready"),
    "guest": lambda: (signed_in(guest()), "/account/sign-up/", sign_up_fields(), "is ready"),
    "sign-in": lambda: (Visitor(), "/account/sign-in/", sign_in_fields(), "Your profile"),
    "admin": lambda: (Visitor(), "/admin/login/?next=/", sign_in_fields("admin"), "Your profile"),
    "link": lambda: (Visitor(), sign_in_links.issue(account()), {}, "Choose a password</a>"),
    "password": lambda: (signed_in(account()), "/account/password/", NEW_PASSWORD, "is saved"),
    "erase": lambda: (signed_in(guest()), "/account/erase/", {}, "is erased"),
    "sign-out": lambda: (signed_in(guest()), "/account/sign-out/", {}, "are signed out"),
}


@pytest.mark.parametrize("cookies_arrived", [False, True])
@pytest.mark.parametrize("form", FORMS)
def test_a_second_tap_succeeds_as_the_first_did(form, cookies_arrived):
    visitor, path, fields, news = FORMS[form]()
    fields = form_of(visitor.get("/account/sign-in/")) | fields
    before = copy.deepcopy(visitor.cookies)
    first = visitor.post(path, fields)
    me = visitor.me
    if not cookies_arrived:
        visitor.cookies = before

    second = visitor.post(path, fields)
    assert (second.status_code, second.url, visitor.me) == (302, first.url, me)
    assert visitor.get(second.url).text.count(news) == 1


def test_taps_at_the_same_moment_make_one_account(server):
    page = httpx.get(f"{server.url}/account/sign-up/", trust_env=False)
    fields, cookie = form_of(page) | sign_up_fields(), f"csrftoken={page.cookies['csrftoken']}"

    def tap(_):
        answer = httpx.post(page.url, data=fields, headers={"Cookie": cookie}, trust_env=False)
        return answer.status_code, answer.cookies.get("sessionid")

    with ThreadPoolExecutor(3) as pool:
        [(status, session)] = set(pool.map(tap, range(3)))
    assert (status, bool(session)) == (302, True)
    assert Player.objects.filter(username=fields["username"]).count() == 1


def test_another_browser_cannot_repeat_a_form():
    ada, other = Visitor(), Visitor()
    fields = form_of(ada.get("/account/sign-in/")) | sign_in_fields()
    ada.post("/account/sign-in/", fields)
    for _ in ("with no cookies", "with its own"):
        assert other.post("/account/sign-in/", fields).status_code == 403
        other.get("/account/sign-in/")
    assert other.me is None


def test_a_repeat_does_not_bring_back_a_session_that_has_ended():
    visitor, path = Visitor(), sign_in_links.issue(account())
    fields, before = form_of(visitor.get(path)), copy.deepcopy(visitor.cookies)
    visitor.post(path, fields)
    visitor.submit("/account/sign-out/")
    visitor.cookies = before
    assert (visitor.post(path, fields).status_code, visitor.me) == (410, None)


def test_one_can_sign_out_while_redis_is_away(monkeypatch, tmp_path):
    away = Redis(unix_socket_path=str(tmp_path / "gone"), retry=Retry(NoBackoff(), 0))
    monkeypatch.setattr(idempotency, "shared_redis", lambda: away)
    visitor = signed_in(account())
    assert (visitor.submit("/account/sign-out/").status_code, visitor.me) == (302, None)
