from datetime import timedelta

import pytest
from django.utils import timezone

from games.live.requests import Unavailable
from games.rules import commands as c
from replays.moderation import reasons
from replays.moderation.models import StoredReason
from tests.support.disputes import Person, false_win, stored


def test_equal_words_have_different_digests(database):
    game = false_win().game
    digests = [reasons.keep(game, "Yes") for _ in range(2)]
    assert list(reasons.read(digests).values()) == [("intact", "Yes")] * 2


def test_words_go_with_their_authors_account(game, case):
    game.mia.post(f"{case}ruling/", {"decision": "void", "reason": "Nobody won."})
    game.ben.player.delete()
    read = game.mia.get(case).json()
    assert (read["name"], read["reason"], read["reason_state"]) == ("Player 2", None, "erased")
    assert [each.text for each in StoredReason.objects.filter(game_id=game.id)] == ["Nobody won."]
    assert "erased with an account" in game.mia.client.get(f"/games/{game.id}/disputes/").text


def test_words_that_were_changed_are_not_shown(game, case):
    StoredReason.objects.filter(game_id=game.id).update(text="I admit it")
    read = game.mia.get(case).json()
    assert (read["reason"], read["reason_state"]) == (None, "altered")
    page = game.mia.client.get(f"/moderation/{read['id']}/").text
    assert "no longer match" in page
    assert "I admit it" not in page


def test_after_an_outage_only_words_whose_event_was_logged_are_kept(database):
    author, table, digests = Person(None, "Ben").player, false_win(), {}
    for text in ("logged", "lost", "still on its way"):
        with pytest.raises(Unavailable), reasons.kept_for_event(table.game, text, author) as digest:
            digests[text] = digest
            raise Unavailable
    table.do(c.OpenDispute(table.game, 1, table.state.calls[0].seq, digests["logged"]))
    stored(table)
    kept = StoredReason.objects.filter(game_id=table.game)
    kept.filter(text__in=["logged", "lost"]).update(pending_since=timezone.now() - timedelta(1))
    reasons.sweep()
    assert {each.text: bool(each.pending_since) for each in kept} == {
        "logged": False,
        "still on its way": True,
    }
