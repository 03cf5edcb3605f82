"""Whatever the last release stored or handed out carries on under this code."""

import json
from contextlib import ExitStack

import psycopg
import pytest

from tests.support.client import merge_patch
from tests.support.servers import PILES, wait_until
from tests.upgrade.sites import Site, answer

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("resumed")]


def cut_to(old, new):
    """`new` without the keys that `old` lacks, since a later release may say more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


def views(frames):
    found = [frames["view"]]
    for changes in frames["changes"]:
        found.append(merge_patch(found[-1], changes))
    return found


def assert_the_ruled_game_is_as_it_was(before, server):
    summary = answer(before.ada.get(f"/api/games/{before.ruled}/", server=server))
    assert summary["winner"] == 1
    assert cut_to(before.summary, summary) == before.summary
    path = f"/api/replays/{before.ruled}/frames/?seq=1&count=500"
    old, new = views(before.frames), views(answer(before.ada.get(path, server=server)))
    assert cut_to(old, new) == old


def test_a_game_in_play_is_finished_by_the_same_guests(before, resumed):
    assert resumed.hands == before.hands
    resumed.in_play.wait_for_phase("finished")
    assert resumed.in_play.view["winner"] == 1
    assert not any(seat.get("helped") for seat in resumed.in_play.view["seats"].values())


def test_a_finished_game_keeps_its_result_its_hash_and_its_replay(before, after):
    assert_the_ruled_game_is_as_it_was(before, after.server)
    for page in (f"/replays/{before.ruled}/", f"/games/{before.ruled}/disputes/"):
        assert before.bo.browser.get(page).status_code == 200


@pytest.mark.parametrize("holder", ["player", "stranger"])
def test_a_downloaded_game_file_verifies(before, after, folder, holder):
    file = folder / f"{holder}.json"
    assert bool(json.loads(file.read_text()).get("sealed")) == (holder == "stranger")
    printed = after.piles("verify", file)
    assert "Winner: Player 2, by a ruling" in printed
    assert before.summary["final_hash"] in printed


def test_a_backup_restores_with_its_games_and_its_guests(before, folder):
    site = Site(PILES, folder / "restored")
    site.piles("restore", folder / "backup.zip")
    with ExitStack() as stack:
        server = site.serve(stack)
        assert "Verified 7 games" in site.piles("verify")
        assert_the_ruled_game_is_as_it_was(before, server)
        assert answer(before.bo.browser.get("/api/me/", server=server))["name"] == "Bo"


def test_a_game_ends_under_the_rules_that_it_began_with(resumed):
    """Under ruleset 1 alone, a false call stands if nobody answers it."""
    resumed.unchecked.wait_for_phase("finished")
    assert resumed.unchecked.view["winner"] == 0


@pytest.fixture(scope="module")
def settled(before, resumed):
    """Every game has ended, the open dispute has a ruling, and the old ruling an appeal."""
    resumed.unchecked.wait_for_phase("finished")
    case = f"/api/disputes/{before.disputes[before.disputed]}/"
    answer(before.moderator.post(f"{case}claim/"))
    answer(before.moderator.post(f"{case}ruling/", {"decision": "void", "reason": "No sets."}))
    appeal = f"/api/disputes/{before.disputes[before.ruled]}/appeal/"
    answer(before.ada.post(appeal, {"reason": "Bo confirmed it."}))


def test_disputes_go_on_with_their_reasons(before, settled):
    assert answer(before.bo.get(f"/api/games/{before.disputed}/"))["winner"] is None
    case = before.bo.get(f"/api/disputes/{before.disputes[before.ruled]}/")
    assert answer(case)["status"] == "appealed"
    assert "Those were not sets." in case.text
    assert "Ada had no sets." in case.text


def test_a_bookmark_goes_on_so_that_every_event_is_in_one_file(before, after, folder, settled):
    def keys(events):
        return [(event["game_id"], event["seq"]) for event in events]

    new = after.export(folder / "new.jsonl", "--bookmark", folder / "events.bookmark")
    everything = after.export(folder / "all.jsonl")
    assert sorted(keys(before.events + new)) == sorted(keys(everything))


def test_a_table_s_bookmark_gives_the_new_and_changed_games(before, after, folder, settled):
    flags = "--table", "games", "--bookmark", folder / "games.bookmark"
    games = {row["game_id"] for row in after.export(folder / "new-games.jsonl", *flags)}
    assert games == {before.in_play, before.unchecked, before.disputed, before.ruled}


def test_an_analyst_s_login_reads_the_same_before_and_after_a_rebuild(before, after, settled):
    def read():
        with psycopg.connect(before.analyst_url) as postgres:
            return {
                view: postgres.execute(f"SELECT * FROM {view} v ORDER BY v::text").fetchall()
                for view in ("games", "seats", "calls", "disputes", "mixups")
            } | {"winners": dict(postgres.execute("SELECT game_id::text, winner FROM games"))}

    def has_caught_up():
        unplaced = "SELECT FROM seats JOIN games USING (game_id) WHERE ending = 'call'"
        with psycopg.connect(before.analyst_url) as postgres:
            return not postgres.execute(f"{unplaced} AND cards_in_place IS NULL").rowcount

    wait_until(has_caught_up)
    upgraded = read()
    assert upgraded["winners"] == {row["game_id"]: row["winner"] for row in before.games} | {
        before.in_play: 1,
        before.unchecked: 0,
        before.disputed: None,
    }
    assert "Verified 7 games" in after.piles("verify")
    after.piles("rebuild")
    assert read() == upgraded


def test_its_postgres_is_given_room_between_checkpoints(before, after):
    with psycopg.connect(before.analyst_url) as postgres:
        assert postgres.execute("SHOW max_wal_size").fetchall() == [("1GB",)]
