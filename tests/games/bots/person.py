"""A model of a person, who shares no code with the bots and sees only what a browser is sent."""

from collections import Counter
from random import Random

from games.protocol.views import view
from games.rules import actions as a
from games.rules.cards import GARMENT_OF, is_set

from .tables import Company

FORGETTING = 0.03
"""The chance, at each action, of forgetting each face-down pile."""

SWAPS_BEFORE_GIVING_UP = 8

CHILD = {"pace_ms": 4000, "reaction_ms": 1500, "forgetting": 0.15}
STRONG = {"pace_ms": 700, "reaction_ms": 350, "forgetting": 0}


class Person:
    """Remembers only which garment each pile is collecting, and not for long."""

    def __init__(self, rng, forgetting=FORGETTING):
        self.rng, self.memory, self.discarded, self.idle_swaps = rng, {}, None, 0
        self.forgetting = forgetting

    def choose(self, table):
        self.memory = {p: g for p, g in self.memory.items() if self.rng.random() > self.forgetting}
        seat, hand = table["seats"]["0"], table.get("hand")
        centre = [card for card in table["centre"] if card]
        on_offer = Counter(GARMENT_OF[card] for card in centre)
        unfinished = [place for place, pile in enumerate(seat["piles"]) if not pile]
        if not hand:
            useful = [place for place in unfinished if self.memory.get(place) in on_offer]
            unknown = [place for place in unfinished if place not in self.memory]
            places = useful or unknown or unfinished
            return a.PickUp(self.rng.choice(places)) if places else a.CallPiles()
        if is_set(hand):
            self.idle_swaps = 0
            return a.TurnUp()

        held = Counter(GARMENT_OF[card] for card in hand)
        aim = max(held + on_offer, key=lambda g: (held[g] + on_offer[g], held[g], g))
        self.memory[seat["holding"]] = aim
        if len(hand) == 3:
            wanted = [card for card in centre if GARMENT_OF[card] == aim and card != self.discarded]
            others = [card for card in centre if card != self.discarded]
            return a.Take(self.rng.choice(wanted or others))
        spare = [card for card in hand if GARMENT_OF[card] != aim]
        if aim not in on_offer:
            if len(unfinished) > 1 and self.rng.random() < 0.6:
                return a.PutDown()
            self.idle_swaps += 1
            if self.idle_swaps % SWAPS_BEFORE_GIVING_UP == 0 and held[aim] < 3:
                spare = hand
        self.discarded = self.rng.choice(spare)
        return a.Discard(self.discarded)


def play_against(levels, seed, pace_ms=2000, reaction_ms=700, forgetting=FORGETTING, **options):
    """Plays a whole game at one action every `pace_ms` on average, and gives its last state."""
    table, person = Company(levels, seed, **options), Person(Random(seed), forgetting)
    while not table.state.result:
        table.wait(int(pace_ms * table.rng.uniform(0.5, 1.5)) - reaction_ms)
        if table.state.phase == "playing":
            action = person.choose(view(table.state, 0, {}))
            table.wait(reaction_ms)
            table.act(action)
    return table.state
