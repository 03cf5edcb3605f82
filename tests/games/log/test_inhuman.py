"""Telling a program's play from a person's."""

import pytest
from msgspec.structs import replace

from games.log.inhuman import inhuman_seats
from games.rules import events as e
from games.rules.cards import GARMENTS, set_of
from tests.games.bots.tables import bot_game

CARDS = set_of(GARMENTS[0])


def takes(reactions, **fields):
    return [
        (2000 * n, e.CardTaken(seat=1, card=CARDS[0], slot=0, reaction_ms=ms, **fields))
        for n, ms in enumerate(reactions)
    ]


def burst(gap_ms, is_set):
    moves = [e.PilePickedUp(seat=0, pile=0), e.PilePutDown(seat=0, pile=0)] * 20
    moves.append(e.PileTurnedUp(seat=0, pile=0, cards=CARDS, is_set=is_set))
    return [(gap_ms * n, move) for n, move in enumerate(moves)]


@pytest.mark.parametrize(
    ("events", "found"),
    [
        (takes([40] * 4 + [900] * 20), {1: ("reactions",)}),
        (takes([240] * 4, rtt_ms=100), {1: ("reactions",)}),
        (takes([40] * 3 + [900] * 5), {}),
        (takes([40] * 5 + [900] * 60), {}),
        (takes([40] * 20, by="stand_in"), {}),
        (burst(190, is_set=True), {0: ("pace",)}),
        (burst(210, is_set=True), {}),
        (burst(30, is_set=False), {}),
    ],
)
def test_what_is_beyond_a_person(events, found):
    assert inhuman_seats(events) == found


def test_the_expert_keeps_to_what_a_person_could_do():
    for seed in range(5):
        steps = bot_game(["expert"] * 4, seed).steps
        moves = [step for step in steps if isinstance(step.event, e.Move)]
        as_people = [(step.state.at, replace(step.event, by=None)) for step in moves]
        assert inhuman_seats(as_people) == {}
        assert inhuman_seats((at // 10, event) for at, event in as_people)
