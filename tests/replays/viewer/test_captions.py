from typing import get_args

import pytest

from games.protocol.sentences import SENTENCES
from games.rules import events as e
from games.rules.actions import AnyAction
from replays.viewer.captions import caption, seat_names, summary

from . import scripts

NAMES = {0: "Ada", 1: "{event.seat} <b>"}


def test_every_kind_of_event_has_words_of_its_own():
    games = scripts.every_kind()
    events = {step.event.kind: step.event for game in games for step in game.steps}
    assert events.keys() == e.KINDS.keys()
    captions = {caption(event, {}) for event in events.values()}
    assert len(captions) == len(events)
    assert not [text for text in captions if set("{}_") & set(text) or "None" in text]


@pytest.mark.parametrize("action", get_args(AnyAction))
def test_every_action_can_be_refused_in_words(action):
    refusal = e.ActionRefused(seat=0, action=action.__struct_config__.tag, code="paused", pile=0)
    text = caption(refusal, NAMES)
    assert text.startswith("Ada cannot ") and SENTENCES["paused"] in text and "_" not in text


def test_a_name_stays_text():
    assert caption(e.PilePutDown(seat=1, pile=0), NAMES) == "{event.seat} <b> puts down pile 1"


def test_a_stand_ins_move_is_not_put_down_to_the_player():
    move = e.CardTaken(seat=0, card="tshirt-striped:red", slot=0, by="stand_in")
    assert caption(move, NAMES) == "Ada's stand-in takes the red striped T-shirt"


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (scripts.eventful, "Ada won"),
        (scripts.out_of_time, "Time ran out, and Ada won"),
        (scripts.organised, "The organiser ended the round, and nobody won"),
        (scripts.abandoned, "The game was abandoned"),
        (scripts.never_dealt, "The table closed before the deal"),
    ],
)
def test_the_result_in_a_line(script, words):
    state = script().state
    assert summary(state, seat_names(state, {"player0": "Ada"})) == words
