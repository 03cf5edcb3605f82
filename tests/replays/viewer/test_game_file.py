import copy
import json
from contextlib import suppress
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.log.records import DamagedLog
from games.rules.actions import MAX_ID
from games.rules.events import KINDS
from games.rules.rulesets import CURRENT
from replays.viewer import game_file
from replays.viewer.game_file import BadFile, check

from . import scripts
from .stored import document_of, file_of

TABLE = scripts.dispute(scripts.eventful())
CONTENT = file_of(TABLE)
TAKE = next(step.record.seq for step in TABLE.steps if step.record.kind == "card_taken")
LAST = len(TABLE.steps)

WORDS = st.sampled_from([*KINDS, scripts.RACED, scripts.ODD, "stand_in", "award", "\ud800", "\0"])
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.integers()
    | st.floats()
    | st.text()
    | WORDS,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text() | WORDS, inner, max_size=3)
    ),
    max_leaves=4,
)


@pytest.fixture
def document():
    return document_of(TABLE)


def rehashed(document):
    """Follows the hash rule in docs/replays.md, with none of the project's code."""
    previous = ""
    for event in document["events"]:
        data = json.dumps(event["data"], sort_keys=True, separators=(",", ":"))
        fields = [event[name] for name in ("seq", "ticket", "version", "kind")]
        line = "|".join(map(str, [previous, document["game"], *fields, data]))
        previous = event["hash"] = sha256(line.encode(errors="replace")).hexdigest()
    document["last_hash"] = previous
    document["result"]["hash"] = document["events"][document["result"]["seq"] - 1]["hash"]
    return document


def damage_in(document):
    with pytest.raises(DamagedLog) as caught:
        check(json.dumps(document).encode())
    return caught.value


def places(node):
    """Every container in a document, with each of its keys."""
    if isinstance(node, (dict, list)):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key])


def test_a_file_folds_to_its_game():
    header, state = check(CONTENT)
    assert state == TABLE.state
    assert header.result.hash == TABLE.steps[state.result.seq - 1].record.hash != header.last_hash


def test_the_documented_hash_rule_is_the_real_one(document):
    assert rehashed(copy.deepcopy(document)) == document


@pytest.mark.parametrize(
    "saved",
    [
        CONTENT.decode().encode("utf-8-sig"),
        CONTENT.decode().encode("utf-16"),
        CONTENT.replace(b"\n", b"\r\n") + b"\r\n ",
        json.dumps(json.loads(CONTENT), indent="\t", sort_keys=True).encode(),
        json.dumps(json.loads(CONTENT, object_pairs_hook=lambda it: dict(reversed(it)))).encode(),
    ],
    ids=["bom", "utf-16", "crlf", "indented", "keys reversed"],
)
def test_a_file_saved_by_an_editor_is_the_same_game(saved):
    assert check(saved) == check(CONTENT)


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("data", {"seat": 0, "card": scripts.ODD, "slot": 0}, "hash does not match"),
        ("hash", "0" * 64, "hash does not match"),
        ("seat", 1, "seat does not match"),
        ("ticket", 5, "ticket is not after"),
        ("ticket", 10**40, "not an event"),
        ("kind", "card_stolen", "cannot be folded"),
        ("version", 2, "cannot read version 2"),
        ("note", "hello", "unknown field `note`"),
    ],
)
def test_the_first_changed_event_is_named(document, field, value, words):
    document["events"][TAKE - 1][field] = value
    document["events"][TAKE + 5]["hash"] = ""
    damage = damage_in(document)
    assert damage.seq == TAKE and words in damage.why


def test_a_forgery_with_good_hashes_breaks_the_rules(document):
    document["events"][TAKE - 1]["data"]["card"] = scripts.UNSEEN
    damage = damage_in(rehashed(document))
    assert damage.seq == TAKE and "the rules" in damage.why


def test_a_missing_event_is_named(document):
    del document["events"][TAKE - 1]
    assert damage_in(document).seq == TAKE


@pytest.mark.parametrize("kept", [0, TAKE, LAST - 1])
def test_a_tail_that_was_cut_off_is_noticed(document, kept):
    del document["events"][kept:]
    damage = damage_in(document)
    assert damage.seq == kept + 1 and "cut off" in damage.why


def test_a_header_cannot_pass_off_part_of_a_game(document):
    document["last_seq"] = TAKE
    assert "comes after" in damage_in(document).why
    del document["events"][TAKE:]
    document["last_hash"] = document["events"][-1]["hash"]
    assert "stops before the game ends" in damage_in(document).why


@pytest.mark.parametrize(
    ("field", "value"),
    [("winner", 0), ("original_winner", 1), ("ruling", None), ("seq", 3), ("hash", "")],
)
def test_a_header_must_agree_with_the_fold(document, field, value):
    document["result"][field] = value
    assert f"result.{field}" in damage_in(document).why


def test_a_header_must_agree_with_the_chain(document):
    assert damage_in({**document, "last_hash": "0" * 64}).seq == LAST
    assert damage_in({**document, "game": scripts.abandoned().game}).seq == 1


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not JSON"),
        (CONTENT[:-300], "cut off"),
        (b"\x89PNG\r\n\x1a\n\xff", "not JSON"),
        (b"[]", "no list of events"),
        (b'{"events": []}', "missing required field `format`"),
        (CONTENT.replace(b'"version": 1', b'"version": 2', 1), "$.version"),
        (CONTENT.replace(b'"winner": 2', b'"winner": 0, "winner": 2'), "'winner' twice"),
        (b"[" * 17 + b"]" * 17, "more than 16 levels"),
        (b"[" * 1_000_000, "more than 16 levels"),
        (b"9" * 1_000_000, "not JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_game_file_is_told_why(content, words):
    with pytest.raises(BadFile) as caught:
        check(content)
    assert words in str(caught.value)


def test_a_file_has_room_for_a_flood_that_ran_well_past_the_cap():
    [refusal, *_] = [line for line in CONTENT.splitlines() if b'"card_gone"' in line]
    longest = len(refusal) + len(f'"id":{MAX_ID},"rtt_ms":5000,"hold_ms":100,')
    assert 1.5 * CURRENT.max_events * longest < game_file.MAX_BYTES


def test_an_oversized_file_is_refused(tmp_path):
    with (path := tmp_path / "huge.json").open("wb") as file:
        file.truncate(100 * game_file.MAX_BYTES)
    with pytest.raises(BadFile, match="larger than 128 MiB"):
        game_file.check_file(path)


@given(st.integers(0, len(CONTENT)), st.integers(0, 40), st.binary(max_size=8))
def test_damaged_bytes_never_pass_as_another_game(at, removed, added):
    with suppress(BadFile, DamagedLog):
        assert check(CONTENT[:at] + added + CONTENT[at + removed :])[1] == TABLE.state


@settings(max_examples=200)
@given(st.integers(0, 10**6), VALUES, st.booleans())
def test_a_changed_value_never_passes_as_another_game(number, value, remove):
    document = json.loads(CONTENT)
    everywhere = list(places(document))
    node, key = everywhere[number % len(everywhere)]
    node[key] = value
    if remove:
        del node[key]
    with suppress(BadFile, DamagedLog):
        assert check(json.dumps(document).encode())[1] == TABLE.state


@settings(max_examples=300)
@given(st.integers(0, LAST - 1), st.integers(0, 10**6), VALUES | st.sampled_from(list(KINDS)))
def test_a_forgery_is_a_game_or_a_clear_error(index, number, value):
    document = json.loads(CONTENT)
    event = document["events"][index]
    everywhere = [(event, "kind"), (event, "ticket"), *places(event["data"])]
    node, key = everywhere[number % len(everywhere)]
    node[key] = value
    event["seat"] = event["data"].get("seat")
    try:
        assert check(json.dumps(rehashed(document)).encode())[1].result
    except DamagedLog as damage:
        assert damage.seq >= index
