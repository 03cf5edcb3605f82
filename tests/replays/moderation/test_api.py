import json
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest

from games.log.models import Event
from games.rules.rulesets import CURRENT
from replays.moderation.models import StoredReason
from tests.support.client import http
from tests.support.disputes import (
    Person,
    dispute,
    false_deal_table,
    false_win,
    people,
    stored,
)
from tests.support.servers import Server

AWARD = {"decision": "award", "winner": 1, "reason": "Ben’s call was true."}


def refusal(response):
    return response.status_code, response.json().get("code")


def logged(game, kind):
    return Event.objects.filter(game_id=game, kind=kind)


def test_a_dispute_goes_through_a_ruling_and_an_appeal(game, case):
    assert game.mia.post(f"{case}claim/").json()["claim"]["yours"]
    assert refusal(game.noor.post(f"{case}claim/")) == (409, "claimed")
    assert game.mia.post(f"{case}ruling/", AWARD).status_code == 201
    result = game.ada.get(game.url).json()
    assert (result["winner"], result["original_winner"]) == (1, 0)

    assert game.ada.post(f"{case}appeal/", {"reason": "Ben confirmed it."}).status_code == 201
    assert refusal(game.mia.post(f"{case}ruling/", AWARD)) == (403, "own_ruling")
    ruled = game.noor.post(f"{case}ruling/", {"decision": "void", "reason": "Nobody won."}).json()
    assert (ruled["status"], ruled["winner"]) == ("final", None)
    assert [(r["moderator"], r["reason"]) for r in ruled["rulings"]] == [
        ("Mia", AWARD["reason"]),
        ("Noor", "Nobody won."),
    ]
    assert ruled["appeal"]["reason"] == "Ben confirmed it."
    assert refusal(game.ben.post(f"{case}appeal/", {"reason": "No"})) == (409, "already_appealed")


def test_players_are_not_told_who_judges(game, case):
    game.mia.post(f"{case}claim/")
    seen = [game.ben.get(case), game.ben.get("/api/disputes/")]
    game.mia.post(f"{case}ruling/", AWARD)
    seen += [game.ben.get(f"{game.url}disputes/")]
    assert all("Mixed piles" in each.text and "Mia" not in each.text for each in seen)


def test_the_log_holds_no_words(game, case):
    events = game.ben.get(f"{game.url}events/").text
    assert "dispute_opened" in events
    assert "Mixed piles" not in events


def test_repeats_change_nothing_and_leave_no_words(game, case):
    again = game.ben.post(f"{game.url}disputes/", {"call": game.call, "reason": "Mixed piles"})
    assert refusal(again) == (409, "already_disputed")
    game.mia.post(f"{case}claim/")
    assert [game.mia.post(f"{case}release/").status_code for _ in range(2)] == [200, 200]
    assert [game.mia.post(f"{case}ruling/", AWARD).status_code for _ in range(2)] == [201, 409]
    for kind in ("dispute_opened", "dispute_released", "dispute_ruled"):
        assert logged(game.id, kind).count() == 1
    assert (
        list(StoredReason.objects.filter(game_id=game.id).values_list("pending_since"))
        == [(None,)] * 2
    )


def test_a_reason_is_trimmed_and_has_plain_line_ends(game):
    body = {"call": game.call, "reason": "  Zoë’s pile\r\n<b>two</b> " + "\r\n" * 3}
    assert game.ben.post(f"{game.url}disputes/", body).json()["reason"] == "Zoë’s pile\n<b>two</b>"
    longest = {"call": game.call, "reason": "a\r\n" * 999 + "ab"}
    assert game.ada.post(f"{game.url}disputes/", longest).status_code == 201


def test_a_bad_reason_is_refused_on_every_route(game, case):
    routes = {
        f"{game.url}disputes/": (game.ada, {"call": game.call}),
        f"{case}ruling/": (game.mia, {"decision": "void"}),
        f"{case}appeal/": (game.ada, {}),
        f"/api/moderation/players/{game.ada.pseudonym}/suspend/": (game.mia, {}),
    }
    for url, (who, body) in routes.items():
        for reason in (None, "", " \r\n", "a" * 2001, "a\x00b", "\ud800", 7, ["a"]):
            answer = http.post(
                who.server.url + url,
                content=json.dumps({**body, "reason": reason}),
                headers={**who.headers, "Content-Type": "application/json"},
            )
            assert (answer.status_code, list(answer.json())) == (400, ["reason"]), (url, reason)


def test_a_winner_goes_with_an_award_alone(game, case):
    for body in (
        {"decision": "award"},
        {"decision": "award", "winner": 5},
        {"decision": "award", "winner": -1},
        {"decision": "void", "winner": 0},
        {"decision": "stands", "winner": 1},
        {"decision": "shrug"},
    ):
        assert game.mia.post(f"{case}ruling/", {**body, "reason": "So."}).status_code == 400, body
    assert not logged(game.id, "dispute_ruled")


def test_what_does_not_exist_is_named(game):
    body = {"call": 1, "reason": "So."}
    assert refusal(game.ben.post(f"{game.url}disputes/", body)) == (400, "no_such_call")
    assert game.ben.post(f"/api/games/{uuid4()}/disputes/", body).status_code == 404
    assert game.mia.post(f"/api/disputes/{uuid4()}/claim/").status_code == 404


def test_neither_a_running_game_nor_an_old_one_can_be_disputed(server):
    ada, ben = people(server, "Ada", "Ben")
    running = false_deal_table([ada, ben])
    running.call(0)
    running.act(1, "challenge", pile=0)
    old = false_win([ada, ben], at=running.at - CURRENT.dispute_window - 60_000)
    for table, code in ((running, "not_finished"), (old, "too_old")):
        body = {"call": stored(table).state.calls[0].seq, "reason": "So."}
        assert refusal(ben.post(f"/api/games/{table.game}/disputes/", body)) == (409, code)
        assert not StoredReason.objects.filter(game_id=table.game)


def test_a_player_lists_their_own_disputes(game, case):
    [entry] = game.ben.get("/api/disputes/").json()["results"]
    assert (entry["name"], entry["caller"], entry["outcome"]) == ("Ben", "Ada", "upheld")
    assert game.ada.get("/api/disputes/").json()["results"] == []


@pytest.fixture(scope="module")
def other_server(database):
    """A second server, with its rate limits on."""

    running = Server(PILES_RATE_LIMITS="on").start()
    yield running
    running.stop()


def test_two_moderators_on_two_servers_claim_and_rule_at_once(server, other_server):
    ada, ben = people(server, "Ada", "Ben")
    judges = [Person(server, "Mia", "moderator"), Person(other_server, "Noor", "moderator")]
    rulings = [AWARD, {"decision": "void", "reason": "Nobody won."}]
    with ThreadPoolExecutor(2) as pool:

        def race(url, bodies):
            return [r.status_code for r in pool.map(Person.post, judges, [url] * 2, bodies)]

        for _ in range(6):
            first, table = false_win([ada, ben]), false_win([ada, ben])
            claimed, unclaimed = dispute(first), dispute(table, seat=0)
            stored(first), stored(table)

            claims = race(f"/api/disputes/{claimed}/claim/", [None, None])
            assert sorted(claims) == [200, 409]
            by_holder = race(f"/api/disputes/{claimed}/ruling/", rulings)
            assert by_holder == [201 if status == 200 else 409 for status in claims]

            by_first = race(f"/api/disputes/{unclaimed}/ruling/", rulings)
            assert sorted(by_first) == [201, 409]
            winner = rulings[by_first.index(201)].get("winner")
            assert [j.get(f"/api/games/{table.game}/").json()["winner"] for j in judges] == [
                winner
            ] * 2
            assert logged(first.game, "dispute_claimed").count() == 1
            assert logged(table.game, "dispute_ruled").count() == 1
            assert StoredReason.objects.filter(game_id=table.game).count() == 2


def test_disputes_are_limited_but_reading_is_not(game, other_server):
    def post():
        body = {"call": game.call, "reason": "Again"}
        return game.ben.post(f"{game.url}disputes/", body, server=other_server).status_code

    assert [post() for _ in range(21)] == [201, *[409] * 19, 429]
    assert game.ben.get(f"{game.url}disputes/", server=other_server).status_code == 200


def test_a_ruling_from_a_stale_page_is_not_taken_for_the_appeals(game, case):
    game.mia.post(f"{case}ruling/", AWARD | {"status": "open"})
    game.ada.post(f"{case}appeal/", {"reason": "Ben confirmed it."})
    stale = game.noor.post(f"{case}ruling/", AWARD | {"status": "open"})
    assert refusal(stale) == (409, "appealed_since")
    assert logged(game.id, "dispute_ruled").count() == 1

    assert game.noor.post(f"{case}ruling/", AWARD | {"status": "appealed"}).status_code == 201
