"""The review as it is stored and served."""

from unittest.mock import patch

import pytest
from django.test import Client
from rest_framework.test import APIClient

from games.accounts.actions import create_guest
from games.rules.options import Origin
from games.rules.rulesets import CURRENT
from replays.review.models import ReviewedGame
from tests.replays.viewer.stored import fetch, get, store
from tests.support.table import Table, card, sorted_deal

pytestmark = pytest.mark.usefixtures("database")

DAY = 86_400_000


def lost_by(player, wait_ms=9000, days_ago=0, origin=None):
    """Ten moves by `player`, who leaves the card that they need in the centre."""
    deal = sorted_deal((card(0, 3), card(12, 0)))
    at = Table().at - days_ago * DAY
    table = Table([player.pseudonym, "rival"], deal, at, origin=origin)
    if origin:
        table.connect(0)
        table.connect(1)
        table.wait(CURRENT.countdown)
    else:
        table.start()
    for _ in range(5):
        table.act(0, "pick_up", pile=0)
        table.wait(wait_ms // 5)
        table.act(0, "put_down")
    table.call(1)
    return table


@pytest.fixture
def ada():
    return create_guest("Ada <b>")[0]


def test_a_seats_review_stands_beside_the_winners(ada):
    table = lost_by(ada)
    found = fetch(store(table), "review", seat=0)
    assert (found["measures"]["pace"], found["measures"]["look_ms"]) == (67, 1800)
    assert (found["winner"], found["winner_measures"]["pace"]) == (1, 80)
    [moment] = found["moments"]
    assert (moment["kind"], moment["card"], moment["ms"]) == ("missed_card", card(0, 3), 9000)
    assert table.steps[moment["seq"] - 1].event.kind == "pile_picked_up"


def test_the_usual_is_of_earlier_fresh_deals_and_for_the_player_alone(ada):
    store(lost_by(ada, 20_000, days_ago=4))
    store(lost_by(ada, 40_000, days_ago=3))
    for kind in ("retry", "position", "daily"):
        store(lost_by(ada, 5000, days_ago=3, origin=Origin(kind)))
    game = store(lost_by(ada, days_ago=2))
    store(lost_by(ada, 5000, days_ago=1))
    usual = fetch(game, "review", ada)["usual"]
    assert (usual["pace"], usual["look_ms"]) == (20, 6000)
    assert fetch(game, "review", create_guest("Bo")[0], seat=0)["usual"] is None
    assert fetch(game, "review", ada, seat=1)["usual"] is None


def test_it_is_read_from_the_log_only_until_it_is_stored(ada):
    game = store(lost_by(ada))
    with patch("games.log.history.steps", side_effect=AssertionError):
        stored = fetch(game, "review", seat=0), fetch(game, "race")
    ReviewedGame.objects.filter(game_id=game).update(version=0, review={})
    assert (fetch(game, "review", seat=0), fetch(game, "race")) == stored


@pytest.mark.parametrize("route", ["review/?seat=0", "race/"])
def test_an_unchanged_answer_is_not_sent_again(ada, route):
    address = f"/api/replays/{store(lost_by(ada))}/{route}"
    etag = APIClient().get(address).headers["ETag"]
    assert APIClient().get(address, headers={"If-None-Match": etag}).status_code == 304


@pytest.mark.parametrize("query", [{}, {"seat": 2}, {"seat": -1}, {"seat": "one"}])
def test_a_wrong_seat_is_named(ada, query):
    answer = get(store(lost_by(ada)), "review", **query)
    assert (answer.status_code, "seat" in answer.text) == (400, True)


def test_a_game_that_was_never_played_has_no_review():
    table = Table()
    table.wait(CURRENT.lobby_limit)
    game = store(table)
    assert "never played" in get(game, "review", seat=0).text
    assert fetch(game, "race") == {"duration_ms": 0, "lines": []}
    assert Client().get(f"/replays/{game}/review/").url == f"/replays/{game}/"


def test_the_page_names_players_only_to_the_table_and_speaks_the_language(ada):
    address = f"/replays/{store(lost_by(ada))}/review/"
    assert "Ada" not in Client().get(address).text
    own = Client(headers={"Accept-Language": "de"})
    own.force_login(ada)
    page = own.get(address).text
    assert "Ada &lt;b&gt;" in page
    assert "Ada <b>" not in page
    assert "9 Sekunden" in page


def test_the_profile_compares_later_games_with_earlier_ones(ada):
    browser = Client()
    browser.force_login(ada)
    assert "How you played" not in browser.get("/profile/").text
    store(lost_by(ada, 40_000, days_ago=2))
    store(lost_by(ada, 20_000, days_ago=1))
    page = browser.get("/profile/").text
    assert "How you played your last 2 games" in page
    assert "before: 15" in page
    assert 'points="0,50 100,0"' in page
