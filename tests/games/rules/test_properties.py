"""What holds in every game, checked on seeded random ones."""

import json
import re
from contextlib import suppress
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from games.bots import ticks
from games.log.audit import verify
from games.log.records import origin
from games.protocol import messages
from games.protocol.naming import Roster
from games.protocol.views import names_at
from games.rules import commands as c
from games.rules.deal import shuffling
from games.rules.events import KINDS
from games.rules.options import Help, Options
from games.rules.refusals import Refused
from games.rules.rulesets import CURRENT
from tests.support.client import merge_patch
from tests.support.monkey import any_action
from tests.support.table import Table

SEEDS = range(28)
NAMES = {f"player{n}": f"Name {n}" for n in range(12)}
ROSTER = Roster(NAMES, {player: f"Nick {player}" for player in NAMES})
CARD = re.compile(r"[a-z]+-[a-z]+:(?:red|blue|green|yellow)")


@cache
def random_game(seed):
    rng = Random(seed)
    verification = rng.choice(["automatic", "players"])
    table = Table(2 + seed % 7, shuffling(rng), variant=seed % 2 == 1, verification=verification)
    if seed % 3 == 0:
        table.do(c.SetHelp(table.players[0], seed % 2, Help(seed % 4, sees_piles=seed % 9 != 3)))
    for _ in range(rng.randrange(12)):
        with suppress(Refused):
            table.do(anything_else(table, table.state.seat(table.state.host), rng))
        if table.state.result:
            break
    for _ in range(350):
        table.at += rng.choice([1, 30, 300, 300, 900]) if rng.random() < 0.99 else 50_000
        table.record(ticks.on_tick(table.state, table.at, rng))
        seat = rng.choice(list(table.state.people()) or [None])
        if table.state.phase == "paused" and rng.random() < 0.2:
            table.wait(CURRENT.pause_limit)
        elif seat and seat.socket and rng.random() < 0.93:
            table.act(seat.number, **any_action(table.view(seat.number), rng))
        elif seat:
            with suppress(Refused):
                table.do(anything_else(table, seat, rng))
    table.wait(2 * 60 * 60_000)
    return table


def anything_else(table, seat, rng):
    connect = c.Connect(seat.player, request=f"test.{rng.random()}")
    return rng.choice(
        [
            *[connect] * 6,
            c.Disconnect(seat.number, seat.socket or ""),
            c.MeasureLatency(seat.number, seat.socket or "", rng.randrange(300)),
            c.NoteOutage(table.at - 20, table.at),
            c.Leave(seat.player),
            c.Join(rng.choice(list(NAMES))),
            c.AddBot(seat.player, "easy"),
            *[c.RemoveSeat(seat.player, rng.randrange(8))] * 2,
            *(c.Readmit(seat.player, removal.seq) for removal in table.state.removals),
            c.SetOptions(seat.player, Options(variant=True, few_look_alikes=seat.number % 2 == 0)),
            c.OfferRematch(seat.player),
        ]
    )


def changes(seed):
    table = random_game(seed)
    return pairwise([origin(table.game), *table.steps])


def told(before, after, viewer):
    """What a socket is sent, by the same choice of path that the server makes."""
    if after.event.is_quick:
        private, public = messages.tell_quickly(before.state, after.state, after.event)
        return json.loads(private if viewer == after.event.seat else public)
    message = messages.tell(before.state, after.state, after.event, viewer, ROSTER)
    return json.loads(json.dumps(message))


def visible(state, viewer):
    """The cards that a viewer may see, worked out apart from the views."""
    if state.phase in ("lobby", "countdown", "paused"):
        return set()
    cards = set(state.centre)
    for seat in state.seated():
        sees_all = seat.number == viewer and seat.help and seat.help.sees_piles
        for place, pile in enumerate(seat.piles):
            if sees_all or seat.face_up[place] or (seat.number, seat.holding) == (viewer, place):
                cards.update(pile)
    return cards


def test_the_random_games_reach_every_kind_of_event_but_those_of_disputes_and_organisers():
    elsewhere = "dispute", "ruling", "game_voided", "table_", "time_called", "names_hidden"
    reached = {step.event.kind for seed in SEEDS for step in random_game(seed).steps}

    assert {kind for kind in KINDS if not kind.startswith(elsewhere)} <= reached


@pytest.mark.parametrize("seed", SEEDS)
def test_cards_are_conserved(seed):
    layouts = {
        tuple(sorted(cards))
        for step in random_game(seed).steps
        if (
            cards := [card for seat in step.state.seated() for pile in seat.piles for card in pile]
            + [card for card in step.state.centre if card]
        )
    }

    assert len(layouts) == bool(random_game(seed).state.dealt_at)
    assert all(len(set(cards)) == len(cards) for cards in layouts)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_snapshot_and_its_events_equal_a_fresh_snapshot_and_hide_the_same_cards(seed):
    for viewer in [None, 0, 1 + seed % 7]:
        view = messages.snapshot(origin("").state, viewer, ROSTER)["view"]
        for before, after in changes(seed):
            message = told(before, after, viewer)
            view = merge_patch(view, message["changes"]) if message else view
            fresh = messages.snapshot(after.state, viewer, ROSTER)["view"]
            # A spectator keeps the typed names.
            if after.state.result and viewer is None and not after.state.among_strangers:
                for number, name in names_at(after.state, NAMES).items():
                    assert fresh["seats"][str(number)]["name"] not in NAMES.values()
                    fresh["seats"][str(number)]["name"] = name
            assert view == fresh

            allowed = visible(after.state, viewer)
            assert set(CARD.findall(str(view))) <= allowed
            if message and "verdict" in message:
                allowed |= visible(before.state, viewer)
            assert set(CARD.findall(str(message))) <= allowed


@pytest.mark.parametrize("seed", SEEDS)
def test_every_game_ends_and_passes_its_audit(seed):
    table = random_game(seed)

    assert verify(table.game, [step.record for step in table.steps]).state == table.state
    assert table.state.phase == "finished"


def test_a_spectator_loses_the_names_when_the_game_ends():
    table = Table().start()
    assert "Name 0" in str(messages.snapshot(table.state, None, ROSTER))
    table.call(0)

    assert "Name 0" not in str(messages.snapshot(table.state, None, ROSTER))
    assert "Name 0" in str(messages.snapshot(table.state, 1, ROSTER))
