import time

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.log.bulk import store_games
from games.rules import commands as c
from games.rules.rulesets import CURRENT
from games.rules.timing import DAY
from tests.support.disputes import dispute, false_win, people, rule, stored


def test_the_queue_is_oldest_first_with_filters_and_counts(empty_database):
    ada, ben = people(None, "Ada", "Ben")
    mia, noor = people(None, "Mia", "Noor", role="moderator")
    now, ids = int(time.time() * 1000), {}

    def add(name, age, then=lambda table, id: None, players=(ada, ben), call=0):
        table = false_win(players, at=now - age)
        ids[name] = dispute(table, call=call)
        then(table, ids[name])
        stored(table)

    def claim(moderator):
        return lambda table, id: table.do(c.ClaimDispute(id, moderator.pseudonym))

    def appeal(table, id):
        rule(table, id, mia, "stands")
        table.do(c.AppealRuling(id, 1, "gone"))

    add("late call", 10_000, call=1)
    add("mine", 20_000, claim(mia))
    add("appeal against me", 3 * DAY, appeal)
    add("expired", CURRENT.claim_limit + 10_000, claim(noor))
    add("held", 30_000, claim(noor))
    add("ruled", DAY, lambda table, id: rule(table, id, noor, "void"))
    add("my game", 2 * DAY, players=(mia, ben))
    names, client = {id: name for name, id in ids.items()}, mia.client

    def listed(query=""):
        return [
            names[each["id"]] for each in client.get(f"/api/disputes/?{query}").json()["results"]
        ]

    assert listed() == ["appeal against me", "expired", "held", "mine", "late call"]
    assert listed("status=free") == ["expired", "late call"]
    assert listed("status=mine") == ["mine"]
    assert listed("status=ruled") == ["ruled"]
    assert listed("outcome=too_late") == ["late call"]
    assert listed("simulated=true") == []
    assert listed("simulated=false&status=appealed") == ["appeal against me"]
    queue = client.get("/api/disputes/").json()
    assert queue["counts"] == {
        "waiting": 5,
        "free": 2,
        "mine": 1,
        "appealed": 1,
        "ruled": 1,
        "all": 6,
    }
    assert [each["claimed_by"] for each in queue["results"]] == [None, None, "Noor", "Mia", None]
    assert client.get("/moderation/next/").url == f"/moderation/{ids['mine']}/"
    assert "claim has expired" in client.get(f"/moderation/{ids['expired']}/").text
    for url in ("/api/disputes/?status=soon", "/moderation/?outcome=%00"):
        assert client.get(url).status_code == 400


def test_the_queue_is_paged_and_its_queries_do_not_grow(empty_database):
    players = people(None, *"ABCDEFGH")
    client = people(None, "Mia", role="moderator")[0].client

    def add(games):
        tables = [false_win(players) for _ in range(games)]
        for table in tables:
            for seat in range(2):
                dispute(table, seat)
        store_games([table.steps for table in tables])
        with CaptureQueriesContext(connection) as queries:
            assert client.get("/moderation/").status_code == 200
        return len(queries)

    assert add(1) == add(55)
    first = client.get("/api/disputes/").json()
    second = client.get(first["next"]).json()
    assert (
        len({each["id"] for each in first["results"] + second["results"]}) == first["count"] == 56
    )
    assert client.get("/moderation/?page=2").text.count("data-case=") == 6


def test_simulated_cases_are_marked_and_can_be_opened(empty_database, piles):
    assert piles("simulate", "--games", 4, "--disputes", 4, "--seed", 1).returncode == 0
    client = people(None, "Mia", role="moderator")[0].client
    cases = client.get("/api/disputes/?simulated=true").json()["results"]
    assert [case["reason_state"] for case in cases] == ["intact"] * 4
    assert client.get("/moderation/").text.count('badge--plain">Simulated') == 4
    for case in cases:
        page = client.get(f"/moderation/{case['id']}/").text
        assert "Simulated" in page
        assert "inhuman" not in page
