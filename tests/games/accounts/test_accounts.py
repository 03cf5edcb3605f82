import re

import pytest
from rest_framework.authtoken.models import Token

from games.accounts import actions
from games.accounts.models import Player
from games.log.models import Event
from piles_backend.server.limits import CLASSROOM, RATES, Rate

from .people import PASSWORD, Visitor, account, guest, new_username, signed_in, win

pytestmark = pytest.mark.usefixtures("database")

NEW_PASSWORD = {"password": "a stripy café hat", "again": "a stripy café hat"}


def test_a_guest_becomes_an_account_and_keeps_its_games():
    ada, username = guest(), new_username()
    game = win(ada, guest("Bo")).game
    visitor = signed_in(ada)
    assert visitor.sign_up(f" {username.upper()} ").status_code == 302
    assert (visitor.me["username"], visitor.me["guest"]) == (username, False)

    elsewhere = Visitor()
    assert elsewhere.sign_in(f"{username.title()} ").status_code == 302
    assert [each["id"] for each in elsewhere.get("/api/me/games/").json()["results"]] == [game]


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"password": "short"}, "too short"),
        ({"password": "password123"}, "too common"),
        ({"again": "something else"}, "are different"),
        ({"name": "\u202eAda"}, "hidden"),
        ({"username": "guest:0011223344556677"}, "letters, numbers"),
    ],
)
def test_a_refused_sign_up_says_why_and_leaves_the_guest_alone(fields, complaint):
    visitor = signed_in(guest())
    assert complaint in visitor.sign_up(**{"username": new_username()} | fields).text
    assert visitor.me["guest"]


def test_a_username_is_taken_in_any_letter_case():
    assert "already has" in Visitor().sign_up(account().username.upper()).text


def test_the_loser_of_a_race_for_a_username_is_told_so(monkeypatch):
    username, create = new_username(), actions.create_account

    def lose_the_race(*details, guest):
        create(*details)
        return create(*details, guest=guest)

    monkeypatch.setattr(actions, "create_account", lose_the_race)
    visitor = signed_in(guest())
    assert "already has" in visitor.sign_up(username).text
    assert visitor.me["guest"]


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/rules/", "/rules/"), ("//example.org/", "/"), ("https://example.org/", "/"), ("x", "/")],
)
def test_signing_in_leads_back_only_to_our_own_pages(wanted, reached):
    answer = Visitor().sign_in(account().username, path=f"/account/sign-in/?next={wanted}")
    assert answer.url == reached


def test_signing_out_ends_the_session_and_not_just_the_cookie():
    visitor, copy = signed_in(account()), Visitor()
    copy.cookies["sessionid"] = visitor.cookies["sessionid"].value
    assert visitor.get("/account/sign-out/").status_code == 405
    assert copy.me
    visitor.submit("/account/sign-out/")
    assert (visitor.me, copy.me) == (None, None)


def test_a_new_password_ends_other_sessions_and_the_token():
    ada = account()
    here, there = signed_in(ada), signed_in(ada)
    Token.objects.create(user=ada)
    assert "t your password" in here.submit("/account/password/", current="x", **NEW_PASSWORD).text
    assert there.me

    assert here.submit("/account/password/", current=PASSWORD, **NEW_PASSWORD).status_code == 302
    assert here.me
    assert there.me is None
    assert not Token.objects.filter(user=ada).exists()
    assert Visitor().sign_in(ada.username).status_code == 200
    assert Visitor().sign_in(ada.username, "a stripy cafe\u0301 hat").status_code == 302


def test_a_name_changes_by_page_or_by_token():
    ada = account()
    visitor = signed_in(ada)
    visitor.submit("/account/", name=" <i>Ada</i> ")
    assert "&lt;i&gt;Ada" in visitor.get("/profile/").text
    headers = {"Authorization": f"Token {Token.objects.create(user=ada).key}"}
    change = {"name": "Bo", "roles": ["moderator"]}
    Visitor().patch("/api/me/", change, "application/json", headers=headers)
    assert (visitor.me["name"], visitor.me["roles"]) == ("Bo", [])


def test_erasure_removes_the_name_and_leaves_the_log():
    ada, bo = account(), guest("Bo")
    events = Event.objects.filter(game_id=win(ada, bo).game).order_by("seq").values()
    before = list(events.all())
    visitor = signed_in(ada)
    assert visitor.submit("/account/erase/", current="wrong").status_code == 200
    assert visitor.submit("/account/erase/", current=PASSWORD).status_code == 302

    assert not Player.objects.filter(pseudonym=ada.pseudonym).exists()
    assert list(events.all()) == before
    [game] = signed_in(bo).get("/api/me/games/").json()["results"]
    assert [seat["name"] for seat in game["seats"]] == ["Player 1", "Bo"]


def test_a_guest_needs_no_password_to_be_erased():
    ada = guest()
    signed_in(ada).submit("/account/erase/")
    assert not Player.objects.filter(pseudonym=ada.pseudonym).exists()


@pytest.mark.parametrize(
    "path", ["", "sign-in/", "sign-up/", "sign-out/", "password/", "erase/"], ids=repr
)
def test_every_form_needs_the_csrf_token(path):
    answer = signed_in(account()).post(f"/account/{path}", {"name": "Bo", "current": PASSWORD})
    assert answer.status_code == 403
    assert "gone stale" in answer.text


def test_the_api_needs_the_csrf_token_with_a_cookie():
    visitor = signed_in(account())
    assert visitor.patch("/api/me/", {"name": "Bo"}, "application/json").status_code == 403
    assert visitor.me["name"] == "Ada"


def test_a_suspended_player_is_told_so_until_reinstated():
    ada = account()
    visitor, headers = signed_in(ada), {"Authorization": f"Token {Token.objects.create(user=ada)}"}
    actions.suspend(ada)
    assert visitor.me is None
    assert "suspended" in visitor.get("/").text
    assert visitor.become_guest().json()["code"] == "suspended"
    assert visitor.sign_up(new_username()).status_code == 403
    assert Visitor().get("/api/me/", headers=headers).json()["code"] == "suspended"
    assert "suspended" in Visitor().sign_in(ada.username).text
    assert "suspended" not in Visitor().sign_in(ada.username, "a guess").text

    actions.reinstate(ada)
    assert visitor.me["name"] == "Ada"


@pytest.mark.parametrize("path", ["/account/sign-in/", "/admin/login/"])
def test_guessing_is_stopped_without_locking_the_owner_out(settings, path):
    settings.RATE_LIMITS = True
    ada, guesser = account(), Visitor()
    actions.set_role(ada, "admin")
    for _ in range(RATES["sign_in"].most):
        assert "match" in guesser.sign_in(ada.username.upper(), "a guess", path).text
    assert "Too many tries" in guesser.sign_in(ada.username, PASSWORD, path).text
    assert guesser.me is None
    assert Visitor().sign_in(ada.username, PASSWORD, path).status_code == 302


def test_guessing_is_limited_across_addresses_and_across_accounts(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(RATES, "sign_in", Rate(1, 60))
    username, school = new_username(), Visitor()
    assert [Visitor().sign_in(username).status_code for _ in range(6)] == [200] * 5 + [429]
    tries = [school.sign_in(new_username()).status_code for _ in range(CLASSROOM + 1)]
    assert tries == [200] * CLASSROOM + [429]


def test_the_current_password_cannot_be_guessed_from_a_session(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(RATES, "sign_in", Rate(1, 60))
    visitor = signed_in(account())
    visitor.submit("/account/erase/", current="a guess")
    assert visitor.submit("/account/erase/", current=PASSWORD).status_code == 429


def test_a_guest_is_asked_before_signing_out():
    visitor = signed_in(ada := guest())
    page = visitor.get("/account/").text
    assert 'action="/account/sign-out/"' not in page
    assert 'href="/account/sign-out/confirm/"' in page
    assert "you lose your past games" in visitor.get("/account/sign-out/confirm/").text
    assert visitor.session["_auth_user_id"] == str(ada.pk)


@pytest.mark.parametrize("page", ["sign-in", "sign-up"])
@pytest.mark.parametrize("is_guest", [False, True])
def test_every_link_between_the_two_forms_keeps_the_way_back(page, is_guest):
    visitor = signed_in(guest()) if is_guest else Visitor()
    text = visitor.get(f"/account/{page}/?next=/join/ABCDEF").text
    assert set(re.findall(r'href="/account/sign-(?:in|up)/([^"]*)"', text)) == {
        "?next=/join/ABCDEF"
    }
