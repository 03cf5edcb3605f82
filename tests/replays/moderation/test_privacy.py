"""Who can read a reason or recognise a moderator, and what the result hash vouches for."""

import json

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.accounts.actions import set_role
from games.log import history
from replays.viewer.game_file import check
from tests.support.disputes import Person

AWARD = {"decision": "award", "winner": 1, "reason": "Ben’s call was true."}


@pytest.fixture
def appealed(game, case):
    game.mia.post(f"{case}claim/")
    game.mia.post(f"{case}ruling/", AWARD)
    game.ada.post(f"{case}appeal/", {"reason": "He confirmed it"})
    set_role(game.ada.player, "moderator")  # In her own game she is still only a player.


def test_a_reason_is_for_its_author_and_the_moderators(game, case, appealed):
    for path in (case, f"{game.url}disputes/", f"/games/{game.id}/disputes/"):
        texts = [who.client.get(path).text for who in (game.ada, game.ben, game.noor)]
        assert ["Mixed piles" in text for text in texts] == [False, True, True]
        assert ["He confirmed it" in text for text in texts] == [True, False, True]
    assert game.ada.get(case).json()["reason_state"] == "private"
    for path in ("/api/disputes/", f"/moderation/players/{game.ben.pseudonym}/"):
        assert case.split("/")[-2] not in game.ada.client.get(path).text


def test_only_moderators_can_tell_who_judged(server, game, appealed):
    file, events = f"/api/replays/{game.id}/file/", f"{game.url}events/"
    since_the_claim = list(history.records(game.id))[-3:]
    telling = [game.mia.pseudonym, *(record.hash for record in since_the_claim)]
    assert all(each in game.noor.get(file).text for each in telling)
    for reader in (game.ada, game.ben, Person(server, "Stranger")):
        copy = reader.get(file)
        last_page = reader.get(f"{events}?after={since_the_claim[1].seq}")
        for answer in (copy, reader.get(events), last_page):
            assert not any(each in answer.text for each in telling)
        header, state = check(copy.content)
        assert state.winner == 1
        assert [each["hash"] for each in last_page.json()["results"]] == [header.last_hash]
    with connection.cursor() as cursor:
        cursor.execute("SELECT moderator FROM analytics.disputes WHERE game_id = %s", [game.id])
        [(label,)] = cursor.fetchall()
    assert label.startswith("moderator-") and game.mia.pseudonym not in label


def test_the_result_hash_vouches_for_the_ruling(game, case, tmp_path):
    def verify(reader, hash, cut=None):
        path = tmp_path / "game.json"
        path.write_text(json.dumps(cut or reader.get(f"/api/replays/{game.id}/file/").json()))
        call_command("verify", path, hash=hash)

    before = game.ben.get(game.url).json()
    without_the_ruling = game.ben.get(f"/api/replays/{game.id}/file/").json()
    game.mia.post(f"{case}ruling/", AWARD)
    after = game.ben.get(game.url).json()
    assert before["result_hash"] == before["final_hash"] == after["final_hash"]
    verify(game.ben, before["result_hash"], without_the_ruling)
    for reader in (game.ben, game.noor):
        verify(reader, f" {after['result_hash'].upper()} ")
    with pytest.raises(CommandError, match="holds 0 rulings, and its winner is Player 1"):
        verify(game.ben, after["result_hash"], without_the_ruling)
