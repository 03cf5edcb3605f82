from random import Random

from msgspec.structs import replace

from games.bots import ticks
from games.bots.knowledge import knowledge_of
from games.bots.skills import LEVELS
from games.rules import actions as a

from .tables import Company, bot_game

REACTION = LEVELS["hard"].reaction_ms


def with_hidden_cards_shuffled(state, viewer, rng):
    def hidden(seat, place):
        return not (seat.seen if seat.number == viewer else seat.face_up)[place]

    cards = [
        card
        for seat in state.seated()
        for place, pile in enumerate(seat.piles)
        for card in pile
        if hidden(seat, place)
    ]
    rng.shuffle(cards)

    def piles(seat):
        return tuple(
            tuple(cards.pop() for _ in pile) if hidden(seat, place) else pile
            for place, pile in enumerate(seat.piles)
        )

    seats = tuple(seat and replace(seat, piles=piles(seat)) for seat in state.seats)
    return replace(state, seats=seats)


def test_hidden_cards_change_neither_a_choice_nor_its_time():
    changed = 0
    for seed in range(3):
        for step in bot_game(["easy", "medium", "hard"], seed, verification="players").steps:
            if turn := ticks.next_turn(step.state):
                at, seat = turn
                other = with_hidden_cards_shuffled(step.state, seat.number, Random(at))
                changed += other != step.state
                assert ticks.due_at(other) == ticks.due_at(step.state)
                assert ticks.on_tick(other, at, Random(0)) == ticks.on_tick(
                    step.state, at, Random(0)
                )
    assert changed > 500


def discard(table):
    table.act(a.PickUp(0))
    card = table.state.seat(0).hand[0]
    table.act(a.Discard(card))
    return card


def sees(table, card, after):
    return card in knowledge_of(table.state, table.state.seat(1), table.at + after).centre


def test_a_fresh_card_is_seen_only_after_the_reaction_time():
    table = Company(["hard"])
    card = discard(table)
    assert not sees(table, card, after=REACTION - 1)
    assert sees(table, card, after=REACTION)


def test_a_taken_card_seems_to_be_there_for_the_reaction_time():
    table = Company(["hard"])
    card = table.state.centre[0]
    discard(table)
    table.at += 5000
    table.act(a.Take(card))
    assert sees(table, card, after=REACTION - 1)
    assert not sees(table, card, after=REACTION)


def test_a_persons_slow_link_delays_what_a_bot_sees():
    table = Company(["hard"])
    table.change(0, rtt_ms=120)
    card = discard(table)
    assert not sees(table, card, after=REACTION + 119)
    assert sees(table, card, after=REACTION + 120)
