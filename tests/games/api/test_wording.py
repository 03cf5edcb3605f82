import pytest

from games.accounts import actions
from piles_backend.server.limits import RATES, Rate
from tests.games.accounts.people import Visitor, guest, signed_in

pytestmark = pytest.mark.usefixtures("database")

JSON = "application/json"


def token():
    return {"Authorization": f"Token {actions.create_guest('Ada')[1]}"}


def suspended():
    actions.suspend(ada := guest())
    return signed_in(ada)


@pytest.mark.parametrize(
    ("ask", "code", "start"),
    [
        (lambda: Visitor().get("/api/me/"), "not_authenticated", "You aren't signed in"),
        (lambda: suspended().get("/api/me/"), "not_authenticated", "A moderator has suspended"),
        (
            lambda: Visitor().get("/api/me/", headers={"Authorization": "Token x"}),
            "authentication_failed",
            "That token",
        ),
        (lambda: signed_in(guest()).patch("/api/me/"), "permission_denied", "This page is out"),
        (lambda: signed_in(guest()).get("/api/me/games/?page=9"), "not_found", "There is no such"),
        (lambda: Visitor().get("/api/guests/"), "method_not_allowed", "You can't GET"),
        (lambda: Visitor().post("/api/guests/", "{", JSON), "parse_error", "We couldn't read"),
        (lambda: Visitor().post("/api/guests/", {"a": 1}), "unsupported_media_type", "We can only"),
    ],
)
def test_a_refusal_keeps_its_code_and_is_in_plain_words(ask, code, start):
    body = ask().json()
    assert (body["code"], body["detail"][: len(start)]) == (code, start)


def test_a_field_s_error_names_the_field():
    answer = Visitor().post("/api/games/", {"verification": "{x}"}, JSON, headers=token())
    assert answer.json() == {
        "verification": ["“{x}” isn't one of the choices for the verification."]
    }


def test_a_limit_says_how_long_to_wait(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(RATES, "guests", Rate(0, 600))
    assert Visitor().become_guest().json() == {
        "code": "throttled",
        "detail": "That's too many tries for now. Please wait 10 minutes, then try again.",
    }
