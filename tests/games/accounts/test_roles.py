"""`piles grant`, `piles token`, `piles link` and Django's admin."""

import io
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
import pytest
from django.contrib import admin
from django.contrib.auth.models import Group
from django.core.management import CommandError, call_command
from django.utils import timezone
from rest_framework.authtoken.models import Token

from games.accounts import actions, sessions, sign_in_links
from games.accounts.models import Player
from tests.support.client import Account

from .people import Visitor, account, form_of, new_username, signed_in

pytestmark = pytest.mark.usefixtures("database")


def last_line(*arguments):
    output = io.StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue().splitlines()[-1]


def test_the_printed_link_signs_in_once_and_is_not_logged(start_server, piles):
    server, username = start_server("--access-log"), new_username()
    link = piles("grant", username, "moderator").stdout.split()[-1]
    assert link.startswith(server.url)
    for preview in (httpx.head(link, trust_env=False), httpx.get(link, trust_env=False)):
        assert (preview.status_code, "sessionid" in preview.cookies) == (200, False)
    with httpx.Client(trust_env=False) as browser:
        assert browser.post(link).status_code == 403
        assert (
            browser.post(link, data=form_of(browser.get(link))).headers["Location"]
            == "/moderation/"
        )
        assert browser.get(f"{server.url}/api/me/").json()["roles"] == ["moderator"]
    assert httpx.get(link, trust_env=False).status_code == 410

    token = piles("token", username.upper()).stdout.splitlines()[-1]
    assert Account(server, token=token).get("/api/me/").json()["username"] == username
    server.stop()
    assert "/account/link/" in server.output
    assert link.rstrip("/").rpartition("/")[2] not in server.output


def test_one_of_many_simultaneous_visits_gets_in(server):
    link = server.url + sign_in_links.issue(account())
    pages = [httpx.get(link, trust_env=False) for _ in range(8)]

    def press(page):
        cookie = {"Cookie": f"csrftoken={page.cookies['csrftoken']}"}
        return httpx.post(link, data=form_of(page), headers=cookie, trust_env=False).status_code

    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(press, pages)
    assert sorted(answers) == [302] + [410] * 7


def test_a_link_expires_and_is_then_forgotten():
    ada, visitor = account(), Visitor()
    path = sign_in_links.issue(ada)
    ada.sign_in_links.update(expires_at=timezone.now())
    assert visitor.get(path).status_code == 410
    assert visitor.me is None
    sign_in_links.issue(ada)
    sessions.forget_expired()
    assert ada.sign_in_links.count() == 1


def test_a_link_replaces_a_forgotten_password():
    ada, visitor = account(), Visitor()
    visitor.submit(urlsplit(last_line("link", ada.username)).path)
    visitor.submit("/account/password/", password="a new pair", again="a new pair")
    assert Visitor().sign_in(ada.username, "a new pair").status_code == 302
    assert 'name="current"' in visitor.get("/account/password/").text


def test_a_link_does_not_let_in_a_suspended_player():
    ada, visitor = account(), Visitor()
    path = sign_in_links.issue(ada)
    actions.suspend(ada)
    assert "suspended" in visitor.get(visitor.submit(path).url).text
    assert "_auth_user_id" not in visitor.session


@pytest.mark.parametrize(
    ("role", "held"),
    [("moderator", "is_moderator"), ("Analyst", "is_analyst"), ("admin", "is_staff")],
)
def test_a_role_is_granted_and_revoked(role, held):
    ada = account()
    last_line("grant", f" {ada.username.upper()}", role)
    ada.refresh_from_db()
    assert [flag for flag in ("is_moderator", "is_analyst", "is_staff") if getattr(ada, flag)] == [
        held
    ]
    last_line("grant", ada.username, role, "--revoke")
    ada.refresh_from_db()
    assert not getattr(ada, held)


def test_a_token_lasts_until_it_is_replaced():
    username = account().username
    first = last_line("token", username)
    assert last_line("token", username) == first
    assert last_line("token", username, "--new") != first
    assert not Token.objects.filter(key=first).exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["token", "nobody-at-all"], "No account"),
        (["grant", "nobody-at-all", "analyst", "--revoke"], "No account"),
        (["grant", "two words", "analyst"], "no spaces"),
        (["grant", "nobody-at-all", "king"], "invalid choice"),
    ],
)
def test_a_bad_command_names_the_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        last_line(*arguments)


def test_the_admin_changes_roles_and_shows_nothing_else():
    boss, ada = account(), account()
    page = f"/admin/players/player/{ada.pk}/change/"
    assert signed_in(boss).get(page).status_code == 302
    actions.set_role(boss, "admin")
    visitor = signed_in(boss)
    moderator = Group.objects.get(name="moderator").pk
    visitor.post(page, form_of(visitor.get(page)) | {"groups": moderator, "is_staff": "on"})
    ada.refresh_from_db()
    assert (ada.is_moderator, ada.is_staff, ada.is_active) == (True, False, True)
    assert list(admin.site._registry) == [Player]
    assert visitor.get(page.replace("change", "delete")).status_code == 403


def test_a_stale_admin_form_undoes_nothing():
    boss, ada = account(), account()
    actions.set_role(boss, "admin")
    visitor, page = signed_in(boss), f"/admin/players/player/{ada.pk}/change/"
    ticked = {"groups": Group.objects.get(name="moderator").pk}
    gives = form_of(visitor.get(page)) | ticked
    for _ in range(2):
        assert "changed successfully" in visitor.post(page, gives, follow=True).text
    keeps = form_of(visitor.get(page)) | ticked

    actions.set_role(ada, "moderator", held=False)
    for stale in (keeps, gives):
        assert "nothing was saved" in visitor.post(page, stale, follow=True).text
        assert not ada.is_moderator

    fresh = form_of(visitor.get(page)) | ticked
    actions.suspend(ada)
    actions.rename(ada, "Bo")
    visitor.post(page, fresh)
    ada.refresh_from_db()
    assert (ada.name, ada.is_active, ada.groups.get().name) == ("Bo", False, "moderator")
