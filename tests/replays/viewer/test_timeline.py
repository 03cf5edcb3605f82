import json
import re
from itertools import pairwise

import pytest

from games.protocol.messages import tell
from games.protocol.naming import Roster
from games.protocol.views import view
from games.rules.state import State

from . import scripts
from .stored import fetch, store

CARD = re.compile(r"[a-z]+-[a-z]+:[a-z]+")


@pytest.fixture(scope="module")
def table(database):
    table = scripts.dispute(scripts.eventful())
    store(table)
    return table


@pytest.fixture(scope="module")
def match(database):
    match = scripts.bots(4, seed=3)
    store(match)
    return match


def texts(items, **wanted):
    return [item["text"] for item in items if wanted.items() <= item.items()]


def sent_live(game, seat):
    states = pairwise([State(), *(step.state for step in game.steps)])
    told = (
        tell(*pair, s.event, seat, Roster()) for pair, s in zip(states, game.steps, strict=True)
    )
    return list(filter(None, told))


def test_a_contested_grab_says_who_lost_and_by_how_much(table):
    moments = fetch(table.game, "timeline")["moments"]
    [lost] = (moment for moment in moments if moment["topic"] == "grab")
    won = moments[lost["seq"] - 2]
    assert lost["text"] == "Player 2 loses the red ruffled dress to Player 1 by 37 ms"
    assert (lost["rtt_ms"], won["rtt_ms"], won["hold_ms"]) == (110, 12, 98)
    assert lost["tape_ms"] - won["tape_ms"] == lost["clock_ms"] - won["clock_ms"] == 37


def test_playback_shortens_an_hours_pause_and_the_clock_stops(table):
    timeline = fetch(table.game, "timeline")
    moments = timeline["moments"]
    [end] = (moment for moment in moments if moment["text"] == "The pause runs out")
    pause = moments[end["seq"] - 2]
    assert (end["tape_ms"] - pause["tape_ms"], end["clock_ms"] - pause["clock_ms"]) == (1000, 0)
    assert moments[timeline["start_seq"] - 1]["clock_ms"] == 0
    assert moments[-1]["clock_ms"] == table.state.result.duration_ms


def test_absences_run_until_the_player_is_back(table):
    def kinds(absence):
        return [table.steps[absence[end] - 1].record.kind for end in ("first", "last")]

    away, stand_in = fetch(table.game, "timeline")["absences"]
    assert (away["seat"], away["kind"], stand_in["kind"]) == (0, "disconnected", "stand_in")
    assert kinds(away) == ["player_disconnected", "player_connected"]
    assert kinds(stand_in) == ["stand_in_started", "player_returned"]


def test_calls_come_with_their_odd_cards_and_rulings(table):
    timeline = fetch(table.game, "timeline")
    outcomes = [(call["seat"], call["outcome"]) for call in timeline["calls"]]
    assert outcomes == [(1, "rejected"), (0, "upheld"), (1, "too_late"), (2, "too_late")]
    stood = timeline["calls"][1]
    assert stood["odd"] == [scripts.ODD]
    assert [timeline["moments"][seq - 1]["text"] for seq in stood["events"]] == [
        "Player 1 calls “Piles!”",
        "Player 2 confirms the call",
        "Player 3 confirms the call",
        "The call stands: Player 1 wins",
        "Player 2 disputes a call",
        "A moderator rules the game void",
        "Player 3 appeals against the ruling",
        "A moderator awards the win to Player 3",
    ]
    assert timeline["summary"] == "Player 3 won by a ruling (at the table, Player 1 won)"


def test_progress_ends_with_the_winner_at_the_top(match):
    for eyes, top in (({}, 24), ({"seat": 0}, 6)):
        chart = fetch(match.head.game, "timeline", **eyes)["progress"]
        final = {line["seat"]: line["points"][-1][1] for line in chart["lines"]}
        assert final.pop(match.state.winner) == chart["most"] == top
        assert max(final.values()) < top


@pytest.mark.parametrize("seat", range(3))
@pytest.mark.parametrize("name", ["table", "match"])
def test_a_seats_timeline_holds_the_events_and_cards_that_it_was_sent(request, name, seat):
    game = request.getfixturevalue(name)
    live = sent_live(game, seat)
    timeline = fetch(game.head.game, "timeline", seat=seat)
    assert [moment["seq"] for moment in timeline["moments"]] == [each["seq"] for each in live]
    assert set(CARD.findall(json.dumps(timeline))) == set(CARD.findall(json.dumps(live)))


def test_a_seat_is_not_told_what_it_missed_at_the_table(table):
    everything, seen = fetch(table.game, "timeline"), fetch(table.game, "timeline", seat=2)
    assert texts(everything["moments"], topic="mixed")[-1] == (
        "Player 1 turns up pile 6, which is mixed: the yellow zigzag sweater is out of place"
    )
    assert not re.search("is mixed: |finishes|rtt_ms|hold_ms", json.dumps(seen))
    assert seen["calls"][1]["odd"] is None
    assert seen["calls"][0]["odd"] == everything["calls"][0]["odd"] != []


def test_a_cards_journey(table):
    def journey(card, **eyes):
        return texts(fetch(table.game, "journey", card=card, **eyes)["stops"])

    taken = ["Taken by Player 1, into pile 1", "Discarded by Player 1"]
    missed = "Missed by Player 2, who was 37 ms too late"
    assert journey(f" {scripts.RACED.upper()} ") == [
        "Dealt to the middle",
        taken[0],
        missed,
        taken[1],
    ]
    assert journey(scripts.RACED, seat=2) == ["Turned face up in the middle", *taken]
    assert journey(scripts.UNSEEN) == ["Dealt to Player 3, in pile 6"]
    assert journey(scripts.UNSEEN, seat=2) == journey(scripts.UNSEEN, seat=0) == []
    turned_up = "Turned up by Player 1, in pile 6"
    assert journey(scripts.ODD, seat=0) == ["Found by Player 1, in pile 6", turned_up]
    assert journey(scripts.ODD, seat=1) == [turned_up]


def test_a_journey_through_a_seats_eyes_begins_when_the_card_is_first_in_sight(match):
    first_seen = {}
    for step in match.steps:
        for card in CARD.findall(json.dumps(view(step.state, 1, {}))):
            first_seen.setdefault(card, step.record.seq)
    for card in sorted(first_seen)[::3]:
        stops = fetch(match.head.game, "journey", card=card, seat=1)["stops"]
        assert stops[0]["seq"] == first_seen[card]
