"""A game's one case, and its time limits, through a real server."""

import time

import pytest

from games.rules import commands as c
from games.rules.rulesets import CURRENT
from games.rules.timing import MINUTE
from tests.support.disputes import dispute, false_win, rule, stored

AWARD = {"decision": "award", "winner": 1, "reason": "Ben’s call was true."}
STANDS = {"decision": "stands", "reason": "It was fair."}
WHY = {"reason": "I was first."}


def code(response):
    return response.json().get("code")


def dispute_the_late_call(game, who):
    late = who.get(game.url).json()["calls"][1]["seq"]
    return who.post(f"{game.url}disputes/", {"call": late, **WHY})


def test_a_ruling_settles_every_dispute_and_the_one_appeal_is_final(game, case):
    other = f"/api/disputes/{dispute_the_late_call(game, game.ada).json()['id']}/"
    game.mia.post(f"{other}claim/")
    assert code(game.noor.post(f"{case}claim/")) == "claimed"
    for outcome in ("upheld", "too_late"):
        [entry] = game.mia.get(f"/api/disputes/?status=mine&outcome={outcome}").json()["results"]
        assert (entry["id"] in case, entry["other_disputes"]) == (True, 1)

    game.mia.post(f"{case}ruling/", AWARD)
    assert code(game.noor.post(f"{other}ruling/", STANDS)) == "already_ruled"
    assert code(dispute_the_late_call(game, game.ben)) == "game_ruled"
    assert game.ada.client.get("/").text.count("data-ruling-notice") == 1

    assert game.ada.post(f"{other}appeal/", WHY).status_code == 201
    assert code(game.mia.post(f"{case}ruling/", AWARD)) == "own_ruling"
    assert game.noor.post(f"{case}ruling/", STANDS).json()["winner"] == 0
    assert code(game.ben.post(f"{case}appeal/", WHY)) == "already_appealed"
    assert code(dispute_the_late_call(game, game.ben)) == "game_ruled"


def test_a_ruling_is_refused_if_the_case_has_changed_since_it_was_read(game, case):
    read = {"revision": game.mia.get(case).json()["revision"]}
    joined = dispute_the_late_call(game, game.ada).json()
    assert code(game.mia.post(f"{case}ruling/", STANDS | read)) == "case_changed"
    game.mia.post(f"{case}claim/")
    read = {"revision": joined["revision"]}
    assert game.mia.post(f"{case}ruling/", STANDS | read).status_code == 201


def played(game, ms_ago):
    return false_win([game.ada, game.ben], at=time.time_ns() // 1_000_000 - ms_ago)


@pytest.mark.parametrize(("over", "refusal"), [(-MINUTE, None), (MINUTE, "too_old")])
def test_disputes_and_appeals_close_after_seven_days(game, over, refusal):
    ended = stored(played(game, CURRENT.dispute_window + over))
    body = {"call": ended.state.calls[0].seq, **WHY}
    assert code(game.ben.post(f"/api/games/{ended.game}/disputes/", body)) == refusal

    ruled = played(game, 2 * CURRENT.dispute_window)
    id = dispute(ruled)
    ruled.at += CURRENT.dispute_window - over
    rule(ruled, id, game.mia, "void")
    page = game.ada.client.get(f"/games/{stored(ruled).game}/disputes/").text
    assert ("Send the appeal" in page) == (refusal is None)
    assert code(game.ada.post(f"/api/disputes/{id}/appeal/", WHY)) == refusal


@pytest.mark.parametrize(("over", "refusal"), [(-MINUTE, "claimed"), (MINUTE, None)])
def test_a_claim_expires_after_fifteen_minutes(game, over, refusal):
    table = played(game, CURRENT.claim_limit + over)
    id = dispute(table)
    table.do(c.ClaimDispute(id, game.mia.pseudonym))
    stored(table)
    assert game.noor.get(f"/api/disputes/{id}/").json()["claim"]["expired"] == (refusal is None)
    assert code(game.noor.post(f"/api/disputes/{id}/ruling/", AWARD)) == refusal
