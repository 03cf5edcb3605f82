"""A game in memory, played through the real rules on a clock that the test moves."""

import time
from random import Random
from uuid import uuid4

import msgspec

from games.log.records import append, origin
from games.protocol.views import view
from games.rules import commands as c
from games.rules.actions import AnyAction
from games.rules.cards import COLOURS, GARMENTS, set_of
from games.rules.deal import sets_in_play
from games.rules.decide import clock, decide
from games.rules.events import CardsDealt, DealtPiles
from games.rules.options import Options
from games.rules.rulesets import CURRENT


def card(garment, colour=0):
    """A card by the numbers of its garment and colour."""
    return f"{GARMENTS[garment]}:{COLOURS[colour]}"


def sorted_deal(*swaps):
    """A dealer that gives pile `p` of the `n`th seat the whole set `6n + p`, and the rest to the
    centre. Then each pair of cards in `swaps` changes places."""

    def deal(seats, variant, easing=None):
        garments = GARMENTS[: sets_in_play(len(seats), variant)]
        cards = [each for garment in garments for each in set_of(garment)]
        for one, other in swaps:
            i, j = cards.index(one), cards.index(other)
            cards[i], cards[j] = other, one
        piles = [tuple(cards[at : at + 4]) for at in range(0, len(seats) * 24, 4)]
        dealt = (DealtPiles(seat, tuple(piles[n * 6 : n * 6 + 6])) for n, seat in enumerate(seats))
        return CardsDealt(seats=tuple(dealt), centre=tuple(cards[len(seats) * 24 :]))

    return deal


class Table:
    """`players` is a number, or their pseudonyms. They are seated and connected, in the lobby.

    Given an `origin` or a whole `seating` request, the server has seated them, and nobody has
    connected yet.
    """

    def __init__(
        self,
        players=2,
        dealer=None,
        at=None,
        ruleset=CURRENT.number,
        origin=None,
        seating=None,
        **options,
    ):
        if isinstance(players, int):
            players = [f"player{seat}" for seat in range(players)]
        self.players = list(players)
        self.game = str(uuid4())
        self.at = int(time.time() * 1000) - 60_000 if at is None else at
        self.dealer = dealer or sorted_deal()
        self.steps = []
        self._sockets = Random(0)
        if seating:
            self.do(seating)
            return
        if origin:
            sitters = tuple(map(c.Sitter, self.players))
            self.do(c.SeatTable(Options(**options), origin, sitters))
            return
        self.do(c.CreateGame(Options(**options), self.players[0], ruleset))
        for player in self.players[1:]:
            self.do(c.Join(player))
        for seat in range(len(self.players)):
            self.connect(seat)

    @property
    def head(self):
        return self.steps[-1] if self.steps else origin(self.game)

    @property
    def state(self):
        return self.head.state

    def view(self, viewer):
        return view(self.state, viewer, {})

    def do(self, command):
        """Decides a command now, and returns its events."""
        return self.record(decide(self.state, command, self.at, self.dealer))

    def record(self, events):
        ticket = max(self.at * 1000, self.head.record.ticket + 1)
        for event in events:
            self.steps.append(append(self.head, event, ticket))
        return events

    def play(self, seat, type, **fields):
        """The command for a seat's next action."""
        at_table = self.state.seat(seat)
        action = msgspec.convert({"id": at_table.last_id + 1, "type": type, **fields}, AnyAction)
        return c.Play(seat, at_table.socket, at_table.last_id, action)

    def act(self, seat, type, **fields):
        return self.do(self.play(seat, type, **fields))

    def wait(self, ms):
        """Moves the clock on, ticking whenever the rules have something due. Returns the events."""
        until, events = self.at + ms, []
        while (due := clock.due_at(self.state)) is not None and due <= until:
            self.at = max(self.at, due)
            events += self.do(c.Tick())
        self.at = until
        return events

    def potter(self, ms):
        """As `wait`, with everyone looking at a pile now and then, so that nobody is idle."""
        events = []
        for start in range(0, ms, 10_000):
            for seat in self.state.people():
                self.act(seat.number, "pick_up", pile=5)
                self.act(seat.number, "put_down")
            events += self.wait(min(10_000, ms - start))
        return events

    def connect(self, seat):
        socket = f"test.{self._sockets.getrandbits(32)}"
        return self.do(c.Connect(self.state.seat(seat).player, request=socket))

    def disconnect(self, seat):
        return self.do(c.Disconnect(seat, self.state.seat(seat).socket))

    def start(self):
        for seat in list(self.state.people()):
            self.act(seat.number, "ready")
        self.wait(CURRENT.countdown)
        return self

    def swap(self, seat, pile, discard, take):
        self.act(seat, "pick_up", pile=pile)
        self.act(seat, "discard", card=discard)
        self.act(seat, "take", card=take)
        return self.act(seat, "put_down")

    def turn_up(self, seat, piles=range(6)):
        for pile in piles:
            self.act(seat, "pick_up", pile=pile)
            self.act(seat, "turn_up")
        return self

    def call(self, seat):
        """Turns all six piles up, whatever they hold, and calls."""
        return self.turn_up(seat).act(seat, "call")
