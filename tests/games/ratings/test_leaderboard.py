"""Who stands on the leaderboard, and what it gives away."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts import actions
from games.ratings import leaderboard
from games.ratings.formula import SETTLED_AFTER
from games.ratings.models import Rating
from tests.games.accounts.people import PASSWORD, Visitor, account, guest, new_username, signed_in

from .quick import quick_win

pytestmark = pytest.mark.usefixtures("empty_database")


def board(visitor=None):
    places = (visitor or Visitor()).get("/api/leaderboard/").json()["results"]
    return [tuple(place.values()) for place in places]


def rated(points, games=SETTLED_AFTER, days_ago=0):
    player, played_at = account("Typed Name"), timezone.now() - timedelta(days=days_ago)
    Rating.objects.create(
        player=player, points=points, games=games, played_at=played_at, listed=True
    )
    return player


def test_it_lists_settled_active_accounts_by_nickname_and_rounded_rating():
    best, second = rated(1507), rated(1234, days_ago=29)
    rated(1900, games=SETTLED_AFTER - 1)
    rated(1900, days_ago=31)
    actions.suspend(rated(1900))
    actions.erase(rated(1900))
    expected = [(1, best.nickname, 1500, False), (2, second.nickname, 1230, True)]
    assert board(signed_in(second)) == expected
    page = Visitor().get("/leaderboard/").text
    assert best.nickname in page
    assert not any(secret in page for secret in ("Typed Name", "1507", best.pseudonym))


def test_ties_share_a_rank_and_a_player_below_the_top_sees_their_own(monkeypatch):
    monkeypatch.setattr(leaderboard, "PLACES", 2)
    *_, last = map(rated, (1509, 1501, 1400, 1309, 1301))
    actions.suspend(rated(1450))
    assert [place[0] for place in board(signed_in(last))] == [1, 1, 4]


def test_a_guest_appears_on_making_an_account():
    ada = guest()
    for _ in range(SETTLED_AFTER):
        quick_win(ada, "easy")
    assert board() == []
    actions.create_account("Ada", new_username(), PASSWORD, guest=ada)
    assert [place[1] for place in board()] == [ada.nickname]
