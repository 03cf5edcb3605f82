"""Tables for trying bots: among themselves, or with a person at seat 0."""

from random import Random

from msgspec.structs import replace

from games.bots import ticks
from games.rules import actions as a
from games.rules import commands as c
from games.rules.cards import GARMENT_OF, GARMENTS, set_of
from games.rules.deal import shuffling
from games.rules.decide import decide
from games.rules.evolve import evolve
from games.rules.evolve.seats import with_seat
from games.rules.options import Options
from games.rules.state import State
from games.rules.timing import MINUTE
from games.simulation.match import Match

NOON = 1_800_000_000_000


def bot_game(levels, seed, **options):
    rng = Random(seed)
    return Match(levels, Options(**options), NOON + rng.randrange(MINUTE), rng).finish()


def ends_in_a_true_call(state):
    return state.result.ending == "call" and not state.result.call.mixed


def wins(level, rival, games):
    """How many two-player games `level` wins, taking each seat and variant in turn."""
    won = 0
    for seed in range(games):
        seat = seed % 2
        levels = [rival, level] if seat else [level, rival]
        won += bot_game(levels, seed, variant=seed % 4 > 1).state.winner == seat
    return won


class Company:
    """A person at seat 0 and some bots, just as play starts."""

    def __init__(self, levels, seed=0, **options):
        self.rng = Random(seed)
        self.state, self.events = State(), []
        self.at = NOON + self.rng.randrange(MINUTE)
        self.send(c.CreateGame(Options(**options), "person"))
        self.send(c.Connect("person", request="socket"))
        for level in levels:
            self.send(c.AddBot("person", level))
        self.act(a.Ready())
        self.wait(3000)

    def send(self, command):
        return self.log(decide(self.state, command, self.at, shuffling(self.rng)))

    def act(self, action):
        numbered = replace(action, id=self.state.seat(0).last_id + 1)
        return self.send(c.Play(0, "socket", 0, numbered))

    def log(self, events):
        for event in events:
            self.state = evolve(self.state, event, self.at)
        self.events += events
        return events

    def wait(self, ms):
        until = self.at + ms
        while (due := ticks.due_at(self.state)) is not None and due <= until:
            self.at = max(self.at, due)
            assert self.log(ticks.on_tick(self.state, self.at, self.rng))
        self.at = until

    def change(self, seat, **fields):
        self.state = with_seat(self.state, seat, **fields)

    def sort_cards(self):
        """Gives every seat six sets, seen and face down, and the centre one more."""
        sets = map(set_of, GARMENTS)
        for seat in self.state.seated():
            self.change(seat.number, piles=tuple(next(sets) for _ in range(6)), seen=(True,) * 6)
        self.state = replace(self.state, centre=next(sets))

    def swap(self, one, other):
        """Has two cards change places, wherever they are."""
        assert {one, other} <= GARMENT_OF.keys()
        swapped = {one: other, other: one}

        def after(cards):
            return tuple(swapped.get(card, card) for card in cards)

        for seat in self.state.seated():
            self.change(seat.number, piles=tuple(map(after, seat.piles)))
        self.state = replace(self.state, centre=after(self.state.centre))
