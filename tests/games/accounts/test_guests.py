from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts import sessions
from games.accounts.models import Player
from piles_backend.server.limits import CLASSROOM, RATES, Rate

from .people import Visitor, account, guest, win

pytestmark = pytest.mark.usefixtures("database")


def test_a_guest_gets_a_token_and_a_lasting_cookie():
    visitor = Visitor()
    answer = visitor.become_guest("  Zoe\u0308  B ")
    assert (answer.status_code, answer.json()["name"]) == (201, "Zoë B")
    assert visitor.cookies["sessionid"]["max-age"] > 300 * 24 * 3600
    by_token = Visitor().get(
        "/api/me/", headers={"Authorization": f"Token {answer.json()['token']}"}
    )
    assert by_token.json() == visitor.me
    assert (visitor.me["guest"], visitor.me["username"]) == (True, None)


def test_a_repeated_request_makes_one_guest_unless_its_key_could_be_guessed():
    def token(visitor, key, name="Ada"):
        headers = {"Idempotency-Key": key, "X-CSRFToken": "any"}
        answer = visitor.post("/api/guests/", {"name": name}, "application/json", headers=headers)
        return answer.json()["token"]

    key, visitor = uuid4().hex, Visitor()
    assert token(visitor, key) == token(visitor, key) == token(Visitor(), key)
    assert token(Visitor(), key, "Bo") != token(Visitor(), key)
    assert token(Visitor(), "1") != token(Visitor(), "1")


def test_only_guests_with_no_seat_and_a_long_expired_session_are_forgotten(monkeypatch):
    monkeypatch.setattr(sessions, "GUESTS_AT_ONCE", 2)
    gone, seated, member, recent = [guest(), guest(), guest()], guest(), account(), guest()
    win(seated, guest())
    for days, players in ((396, [*gone, seated, member]), (394, [recent])):
        for player in players:
            player.date_joined = timezone.now() - timedelta(days=days)
            player.save()
    sessions.forget_expired()
    left = Player.objects.filter(pk__in=[each.pk for each in (*gone, seated, member, recent)])
    assert set(left) == {seated, member, recent}


def test_a_guest_costs_three_writes_and_no_password():
    with CaptureQueriesContext(connection) as queries:
        token = Visitor().become_guest().json()["token"]
    verbs = [query["sql"].split()[0] for query in queries]
    assert [verb for verb in verbs if verb in ("INSERT", "UPDATE")] == ["INSERT"] * 3
    assert not Player.objects.get(auth_token=token).has_usable_password()


@pytest.mark.parametrize("name", ["", "  ", "x" * 31, "a\x00", "\ud800", 7, ["Ada"]], ids=ascii)
def test_a_bad_name_is_a_400_and_makes_nobody(name):
    before = Player.objects.count()
    answer = Visitor().become_guest(name)
    assert (answer.status_code, list(answer.json())) == (400, ["name"])
    assert Player.objects.count() == before


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded"])
def test_what_a_form_on_another_site_could_send_signs_nobody_in(kind):
    visitor = Visitor()
    assert visitor.post("/api/guests/", '{"name": "Ada"}', kind).status_code == 415
    assert visitor.me is None


def test_a_script_that_keeps_cookies_can_make_another_guest():
    visitor = Visitor()
    visitor.become_guest("Ada")
    assert visitor.become_guest("Bo").status_code == 201
    assert visitor.me["name"] == "Bo"


def test_a_stale_page_does_not_replace_the_guest_of_another_tab():
    visitor = Visitor()
    visitor.become_guest("Ada")
    headers = {"X-CSRFToken": "any"}
    answer = visitor.post("/api/guests/", {"name": "Bo"}, "application/json", headers=headers)
    assert (answer.status_code, visitor.me["name"]) == (409, "Ada")


def test_a_classroom_never_meets_the_limit(settings):
    settings.RATE_LIMITS = True
    address = Visitor().defaults["REMOTE_ADDR"]
    assert {Visitor(address).become_guest().status_code for _ in range(CLASSROOM)} == {201}


def test_guests_and_new_accounts_share_a_limit_for_each_address(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(RATES, "guests", Rate(2, 60))
    visitor = Visitor()
    assert [visitor.become_guest().status_code for _ in range(3)] == [201, 201, 429]
    assert visitor.sign_up("one-too-many").status_code == 429
    assert Visitor().become_guest().status_code == 201
