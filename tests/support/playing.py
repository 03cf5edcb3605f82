"""Playing a real deal to its end, with rivals who hand over whatever the winner needs."""

from games.rules.cards import GARMENT_OF, set_of


def swaps_to_win(piles, centre, winner):
    """Yields `(seat, pile, discard, take)` until the winner has six sets. `piles` is by seat."""
    piles = [[list(pile) for pile in own] for own in piles]
    centre = [card for card in centre if card]

    def swap(seat, pile, discard, take):
        cards = piles[seat][pile]
        cards[cards.index(discard)], centre[centre.index(take)] = take, discard
        return seat, pile, discard, take

    for pile, cards in enumerate(piles[winner]):
        unsorted = [GARMENT_OF[card] for each in (*piles[winner][pile:], cards) for card in each]
        garment = max(unsorted, key=unsorted.count)
        for card in set_of(garment):
            if card in cards:
                continue
            for seat, own in enumerate(piles):
                for place, held in enumerate(own):
                    if card in held:
                        yield swap(seat, place, card, _other_than(garment, centre))
            yield swap(winner, pile, _other_than(garment, cards), card)


def _other_than(garment, cards):
    return next(card for card in cards if GARMENT_OF[card] != garment)


class SocketPlayer:
    """A seat's moves over a `Socket`. None of them may be refused."""

    def __init__(self, socket):
        self.socket = socket

    @property
    def centre(self):
        return self.socket.view["centre"]

    def act(self, type, **fields):
        answer = self.socket.act(type, **fields)
        assert answer["kind"] != "action_refused", answer

    def pick_up(self, pile):
        """Returns the pile's cards."""
        view = self.socket.view
        holding = view["seats"][str(view["you"])].get("holding")
        if holding != pile:
            if holding is not None:
                self.act("put_down")
            self.act("pick_up", pile=pile)
        return self.socket.view["hand"]

    def swap(self, pile, discard, take):
        self.pick_up(pile)
        self.act("discard", card=discard)
        self.act("take", card=take)

    def turn_up(self, pile):
        self.pick_up(pile)
        self.act("turn_up")

    def call(self):
        self.act("call")


def claim_six_sets(player):
    """Turns up every pile as it is, and calls."""
    for pile in range(6):
        player.turn_up(pile)
    player.call()


def win(players, winner):
    """Plays on from wherever a game stands, knowing only what its players are shown."""
    piles = [[player.pick_up(pile) for pile in range(6)] for player in players]
    for seat, *swap in swaps_to_win(piles, players[winner].centre, winner):
        players[seat].swap(*swap)
    claim_six_sets(players[winner])
