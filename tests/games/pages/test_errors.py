import pytest

from tests.games.accounts.people import Visitor

pytestmark = pytest.mark.usefixtures("database")


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize("path", ["/api/", "/api/nothing/", "/api/games/not-an-id/"])
def test_an_unknown_api_address_is_refused_in_json(method, path):
    answer = Visitor().generic(method, path)
    assert (answer.status_code, answer.json()["code"]) == (404, "not_found")


def test_any_other_unknown_address_gets_a_page():
    answer = Visitor().get("/apiary/")
    assert answer.status_code == 404
    assert "There is no page at this address." in answer.text


def test_a_missing_slash_is_still_supplied():
    assert Visitor().get("/api/leaderboard").url == "/api/leaderboard/"
