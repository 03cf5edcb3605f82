import json
import re
from uuid import uuid4

import pytest
from django.contrib.auth.models import Group
from django.test import Client
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft4Validator
from msgspec.structs import replace

from games.log.bulk import store_games
from games.protocol.views import OPEN_CARDS, view
from replays.viewer import game_file, recording
from tests.games.accounts.people import guest
from tests.support.client import merge_patch
from tests.support.table import Table

from . import scripts
from .stored import fetch, get, store, tamper

pytestmark = pytest.mark.usefixtures("database")

ROUTES = {"": {}, "frames": {}, "timeline": {}, "journey": {"card": scripts.RACED}, "file": {}}


@pytest.fixture(scope="module")
def people(database):
    return [guest(name) for name in ("Ada", "Grace {who}", "<b>Linus</b>")]


@pytest.fixture(scope="module")
def table(people):
    table = scripts.dispute(scripts.eventful([each.pseudonym for each in people]))
    store(table)
    return table


@pytest.fixture(scope="module")
def match(database):
    match = scripts.bots()
    store(match)
    return match


def with_role(role):
    player = guest("Staff")
    player.groups.add(Group.objects.get_or_create(name=role)[0])
    return player


def test_by_default_it_shows_the_end_with_every_card_open(table):
    answer = fetch(table.game)
    assert answer["seq"] == answer["last_seq"] == len(table.steps)
    assert answer["view"]["winner"] == 2
    assert all(
        len(pile) == 4 for seat in answer["view"]["seats"].values() for pile in seat["piles"]
    )


@pytest.mark.parametrize("seq", [1, 99, 100, 101, 200, 237])
def test_a_seek_gives_the_fold_on_either_side_of_a_checkpoint(match, seq):
    state = match.steps[seq - 1].state
    assert fetch(match.head.game, seq=seq)["view"] == view(state, OPEN_CARDS, {})
    assert fetch(match.head.game, seq=seq, seat=1)["view"] == view(state, 1, {})


def test_frames_step_to_the_last_event_and_no_further(match):
    answer = fetch(match.head.game, "frames", seq=7, count=500)
    shown = answer["view"]
    for step, change in zip(match.steps[7:], answer["changes"], strict=True):
        shown = merge_patch(shown, change)
        assert shown == view(step.state, OPEN_CARDS, {})


@pytest.mark.parametrize("route", ROUTES)
def test_nobody_sees_a_game_before_it_ends(people, route):
    game = store(Table([each.pseudonym for each in people]).start())
    for player in (None, people[0], with_role("moderator")):
        assert get(game, route, player, **ROUTES[route]).status_code == 403
    assert get(uuid4(), route, **ROUTES[route]).status_code == 404


@pytest.mark.parametrize(
    ("route", "field", "value", "words"),
    [
        ("", "seq", "soon", "whole number"),
        ("", "seq", -1, "0 or more"),
        ("", "seq", 10**30, "The last event of this game is"),
        ("", "seat", 3, "The seats in this game are [0, 1, 2]"),
        ("timeline", "seat", -1, "The seats in this game are"),
        ("frames", "count", 501, "500 or less"),
        ("journey", "card", "hat:mauve", "A card looks like"),
    ],
)
def test_a_wrong_parameter_is_named(table, route, field, value, words):
    answer = get(table.game, route, **{field: value})
    assert answer.status_code == 400
    assert words in answer.json()[field][0]


@pytest.mark.parametrize("route", ["", "frames", "timeline", "journey"])
def test_names_are_for_the_players_and_moderators(table, people, route):
    def shows_names(player):
        return "Ada" in json.dumps(fetch(table.game, route, player, seat=0, **ROUTES[route]))

    assert shows_names(people[1])
    assert shows_names(with_role("moderator"))
    assert not any(map(shows_names, (None, guest("Stranger"), with_role("analyst"))))


def test_the_download_has_no_names_and_verifies(table, people):
    answer = get(table.game, "file", people[0])
    assert answer["Content-Disposition"] == f'attachment; filename="piles-{table.game}.json"'
    assert not re.search(rb"Ada|Grace|Linus", answer.content)
    state = game_file.check(answer.content)[1]
    assert [ruling.moderator[:7] for ruling in state.disputes.rulings] == ["sealed-"] * 2
    assert replace(state, disputes=table.state.disputes) == table.state


def test_events_added_after_the_end_are_seen():
    table = scripts.eventful()
    played = len(table.steps)
    assert fetch(store(table))["view"]["winner"] == 0
    store_games([scripts.dispute(table).steps[played:]])
    answer = fetch(table.game)
    assert (answer["last_seq"], answer["view"]["winner"]) == (len(table.steps), 2)
    assert fetch(table.game, seq=played)["view"]["winner"] == 0


def test_the_cache_is_bounded_and_can_be_thrown_away(table, match, monkeypatch):
    monkeypatch.setattr(recording.ORDINARY.recordings, "max_size", len(match.steps) - 1)
    before = fetch(table.game, "timeline")
    kept = recording.recording_of(table.game)
    assert recording.recording_of(table.game) is kept
    other = store(scripts.bots())
    assert recording.recording_of(other) is recording.recording_of(other)
    assert recording.recording_of(table.game) is not kept
    assert fetch(table.game, "timeline", after=0) == before


def test_a_damaged_log_is_reported(empty_database):
    game = store(scripts.abandoned())
    tamper("DELETE FROM games_event WHERE game_id = %s AND seq = 4", game)
    answer = get(game)
    assert (answer.status_code, answer.json()["code"]) == (409, "game_damaged")


@pytest.mark.parametrize("script", [scripts.never_dealt, scripts.abandoned, scripts.out_of_time])
@pytest.mark.parametrize("eyes", [{}, {"seat": 0}])
def test_games_without_a_call_have_replays_too(script, eyes):
    game = store(script())
    assert fetch(game, **eyes)["view"]["phase"] == "finished"
    assert fetch(game, "timeline", **eyes)["calls"] == []
    assert fetch(game, "journey", card="scarf-dotted:red", **eyes)["stops"] == []


def test_the_answers_match_their_schema(table):
    def without_nullable(node):
        if not isinstance(node, dict):
            return node
        plain = {key: without_nullable(value) for key, value in node.items()}
        return {"anyOf": [plain, {"type": "null"}]} if node.get("nullable") else plain

    paths = SchemaGenerator(urlconf="replays.viewer.urls").get_schema(public=True)["paths"]
    for route, query in ROUTES.items():
        answers = paths[f"/api/replays/{{game_id}}/{route and f'{route}/'}"]["get"]["responses"]
        schema = answers["200"]["content"]["application/json"]["schema"]
        assert schema["required"]
        Draft4Validator(without_nullable(schema)).validate(fetch(table.game, route, **query))


def test_the_page_waits_for_the_end(table):
    assert Client().get(f"/replays/{table.game}/").status_code == 200
    assert Client().get(f"/replays/{uuid4()}/").status_code == 404
    early = Client().get(f"/replays/{store(Table().start())}/")
    assert early.status_code == 403
    assert "only once the game has ended" in early.text
