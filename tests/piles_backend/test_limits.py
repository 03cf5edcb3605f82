"""The limits on pages and on bad tokens. tests/faults/test_rates.py has those on the rest."""

import asyncio

import pytest
from redis import Redis

from games.accounts.actions import create_guest
from games.live.identity import Credentials, Denied, identify_arrival
from piles_backend.server import limits
from tests.games.accounts.people import Visitor

pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture(autouse=True)
def three_a_minute(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "_skip_redis_until", 0)
    for name in ("pages", "bad_tokens"):
        monkeypatch.setitem(limits.RATES, name, limits.Rate(3, limits.MINUTE))


def ask(visitor, token):
    return visitor.get("/api/me/", headers={"Authorization": f"Token {token}"})


def test_every_page_counts_against_its_address():
    school = Visitor()
    paths = ("/", "/nowhere/", "/admin/login/", "/rules/")
    assert [school.get(path).status_code for path in paths] == [200, 404, 200, 429]

    refused = school.post("/account/sign-in/")
    assert "Too many pages" in refused.text
    assert 0 < int(refused["Retry-After"]) <= limits.MINUTE
    assert Visitor().get("/").status_code == 200


def test_the_api_and_the_health_check_are_not_pages():
    school = Visitor()
    for path in ("/healthz", "/api/games/"):
        assert [school.get(path).status_code for _ in range(4)] == [200] * 4
    assert school.get("/").status_code == 200


@pytest.mark.parametrize("bad", ["wrong", "two words", ""])
def test_bad_tokens_shut_an_address_to_tokens_but_not_to_browsers(bad):
    school, (_, token) = Visitor(), create_guest("Ada")
    assert [ask(school, token.key).status_code for _ in range(5)] == [200] * 5
    assert [ask(school, bad).status_code for _ in range(5)] == [401] * 3 + [429] * 2

    refused = ask(school, token.key)
    assert (refused.status_code, refused.json()["code"]) == (429, "throttled")
    assert "bad tokens" in refused.json()["detail"]
    assert 0 < int(refused["Retry-After"]) <= limits.MINUTE
    assert ask(Visitor(), token.key).status_code == 200
    school.become_guest("Bo")
    assert school.me["name"] == "Bo"


def test_bad_tokens_on_sockets_shut_their_address_too():
    player, token = create_guest("Ada")

    def arrive(key, address="198.51.100.7"):
        return asyncio.run(identify_arrival(Credentials(key, None, 0), address))

    assert [arrive(token.key) for _ in range(5)] == [player.pseudonym] * 5
    for key in ["wrong"] * 4 + [token.key]:
        with pytest.raises(Denied):
            arrive(key)
    assert arrive(token.key, "198.51.100.8") == player.pseudonym


def test_pages_stay_up_without_redis_and_are_counted_again_after(monkeypatch, tmp_path):
    school, tries, clock = Visitor(), [], 0
    monkeypatch.setattr(limits, "monotonic", lambda: clock)

    def absent_redis():
        tries.append(clock)
        return Redis(unix_socket_path=str(tmp_path / "gone"), retry=None)

    with monkeypatch.context() as outage:
        outage.setattr(limits, "shared_redis", absent_redis)
        assert [school.get("/").status_code for _ in range(5)] == [200] * 5
        assert ask(school, "wrong").status_code == 401
    assert len(tries) == 1

    clock += limits.SKIP_REDIS_SECONDS
    assert [school.get("/").status_code for _ in range(4)] == [200] * 3 + [429]
