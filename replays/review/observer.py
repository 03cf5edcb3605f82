"""Watches a game's play, event by event, and notes what each seat did with what it had seen."""

from msgspec import Struct

from games.log.measures import reaction_ms
from games.rules import events as e
from games.rules.cards import (
    FAMILY_OF,
    GARMENT_OF,
    PILE_SIZE,
    PILES_EACH,
    Card,
    in_place,
    is_set,
    odd_cards,
)
from games.rules.state import Seat, State
from games.rules.timing import SECOND

from .figures import Counts
from .moments import KeyMoment
from .waits import SETS, Waits

TIME_TO_NOTICE = 3 * SECOND // 2
"""Nobody is expected to act on a card that has lain in the centre for less than this."""


class PileMove(Struct, frozen=True, gc=False):
    seq: int
    seat: int
    kind: str
    pile: int


class Take(Struct, frozen=True, gc=False):
    seq: int
    seat: int
    played_by: str
    clock_ms: int
    reaction_ms: int | None
    pile: int
    cards_in_place: int
    helped: bool
    leader: int | None
    """The seat with the most cards in place after it. None in a tie."""
    leader_since_ms: int


class Discard(Struct, frozen=True, gc=False):
    """A card in the centre that a player put there themselves."""

    seat: int
    seq: int
    clock_ms: int
    watching_since: int


class Observer:
    """Starts from the state in which play begins, which need not be a fresh deal."""

    def __init__(self, state: State, clock: int) -> None:
        seats = [seat.number for seat in state.seated()]
        self.counts = {seat: Counts() for seat in seats}
        self.moments: dict[int, list[KeyMoment]] = {seat: [] for seat in seats}
        self.moves: list[PileMove] = []
        self.takes: list[Take] = []
        self.opening = {seat.number: seat.cards_in_place for seat in state.seated()}
        self._scores = dict(self.opening)
        self._lead = _leader(self._scores), clock
        self._waits = Waits(state, self.moments)
        self._present: dict[int, tuple[int, int]] = {}
        """The players who are at the table, with the `seq` and the clock at which they came."""
        self._looking_since: dict[int, int] = {}
        self._discards: dict[Card, Discard] = {}
        self._could_help: set[int] = set()
        """The players who began their current swap with a card for that pile in the centre."""
        self._taken_at: dict[Card, int] = {}
        self._taken_by_player: dict[Card, bool] = {}
        self._check_presence(state, clock)

    def note(self, before: State, event: e.Event, after: State, clock: int) -> None:
        if type(event) is e.PilePickedUp:
            self._move(event, event.pile, after, clock)
            self._pick_up(event, before, after, clock)
        elif type(event) is e.CardDiscarded:
            self._discard(event, before, after, clock)
        elif type(event) is e.CardTaken:
            self._take(event, after, clock)
        elif type(event) is e.PilePutDown or type(event) is e.PileTurnedUp:
            self._move(event, event.pile, after, clock)
            first = after.seat(event.seat).piles[event.pile][0]
            self._waits.update(GARMENT_OF[first], after, clock)
            if type(event) is e.PileTurnedUp and not event.is_set:
                self._mixed_pile(event, after, clock)
        elif type(event) is e.ActionRefused:
            self._race(event, after, clock)
        elif type(event) is e.PilesRearranged:
            self._rearrange(event, after)
        else:
            self._check_presence(after, clock)

    def finish(self, clock: int) -> None:
        self._waits.finish(clock)
        for seat, (_, since) in self._present.items():
            self.counts[seat].played_ms += clock - since

    def _move(self, event: e.Move, pile: int, state: State, clock: int) -> None:
        self.moves.append(PileMove(state.seq, event.seat, event.kind, pile))
        if event.seat in self._present:
            counts = self.counts[event.seat]
            counts.moves += 1
            if (since := self._looking_since.pop(event.seat, None)) is not None:
                counts.looks += 1
                counts.looking_ms += clock - since

    def _pick_up(self, event: e.PilePickedUp, before: State, after: State, clock: int) -> None:
        seat, waits = event.seat, self._waits
        if seat not in self._present:
            return
        self._looking_since[seat] = clock
        pile = after.seat(seat).piles[event.pile]
        if (seat, event.pile) not in waits.known:
            waits.known.add((seat, event.pile))
            for card in pile:
                waits.update(GARMENT_OF[card], after, clock)
        elif is_set(pile):
            waits.update(GARMENT_OF[pile[0]], after, clock)
        elif any(waits.wants(seat, card) for card in _noticeable(before, after.at)):
            on_offer = {GARMENT_OF[card] for card in before.centre if card}
            self.counts[seat].chances += 1
            self.counts[seat].wrong_piles += on_offer.isdisjoint(map(GARMENT_OF.get, pile))

    def _discard(self, event: e.CardDiscarded, before: State, state: State, clock: int) -> None:
        pile = _held(state.seat(event.seat))
        self._move(event, pile, state, clock)
        self._waits.where[event.card] = None
        self._waits.update(GARMENT_OF[event.card], state, clock)
        if came := self._present.get(event.seat):
            self._discards[event.card] = Discard(event.seat, state.seq, clock, came[0])
            had, has = (in_place(each.seat(event.seat).piles[pile]) for each in (before, state))
            if has < had and not self._waits.wants(event.seat, event.card, besides=pile):
                self.counts[event.seat].pairs_broken += 1
            hand = [GARMENT_OF[card] for card in before.seat(event.seat).piles[pile]]
            if any(hand.count(GARMENT_OF[card]) > 1 for card in _noticeable(before, state.at)):
                self._could_help.add(event.seat)

    def _take(self, event: e.CardTaken, state: State, clock: int) -> None:
        number, card, seat = event.seat, event.card, state.seat(event.seat)
        pile, score, scores = _held(seat), seat.cards_in_place, self._scores
        gain, scores[number] = score - scores[number], score
        if gain and (leader := _leader(scores)) != self._lead[0]:
            self._lead = leader, clock
        by, reaction = event.by or "person", reaction_ms(event)
        self.takes.append(
            Take(state.seq, number, by, clock, reaction, pile, score, gain > 0, *self._lead)
        )
        self._move(event, pile, state, clock)
        self._waits.where[card] = number, pile
        self._waits.update(GARMENT_OF[card], state, clock, taker=number)

        if number in self._present:
            self.counts[number].swaps += 1
            self.counts[number].helpful_swaps += gain > 0
            self.counts[number].spare_swaps += gain <= 0 and number not in self._could_help
        self._could_help.discard(number)
        discard = self._discards.pop(card, None)
        if discard and discard.seat != number and is_set(seat.piles[pile]):
            self._gift(discard, card, number, score)
        self._taken_at[card] = state.seq
        self._taken_by_player[card] = number in self._present

    def _gift(self, discard: Discard, card: Card, rival: int, score: int) -> None:
        """Only if the giver had watched the rival take another card of that set."""
        others = tuple(each for each in SETS[GARMENT_OF[card]] if each != card)
        if any(discard.watching_since < self._taken_at.get(c, 0) < discard.seq for c in others):
            last = score == PILES_EACH * PILE_SIZE
            self.moments[discard.seat].append(
                KeyMoment("gift", discard.seq, discard.clock_ms, others, card, 0, rival, last)
            )

    def _mixed_pile(self, event: e.PileTurnedUp, state: State, clock: int) -> None:
        odd = odd_cards(event.cards)
        meant = tuple(card for card in event.cards if card not in odd)
        family = FAMILY_OF[GARMENT_OF[meant[0]]]
        alike = [card for card in odd if FAMILY_OF[GARMENT_OF[card]] == family]
        if alike and event.seat in self._present:
            self.counts[event.seat].look_alike_mistakes += 1
            self.moments[event.seat].append(
                KeyMoment("look_alike", state.seq, clock, meant, alike[0])
            )

    def _race(self, event: e.ActionRefused, state: State, clock: int) -> None:
        card, rival, margin = event.card, event.rival, event.margin_ms
        if card is None or rival is None or margin is None:
            return
        self.counts[rival].races_won += self._taken_by_player.get(card, False)
        if event.seat in self._present:
            self.counts[event.seat].races_lost += 1
            hand = state.seat(event.seat).hand or ()
            if alike := tuple(each for each in hand if GARMENT_OF[each] == GARMENT_OF[card]):
                self.moments[event.seat].append(
                    KeyMoment("lost_race", state.seq, clock, alike, card, margin, rival)
                )

    def _rearrange(self, event: e.PilesRearranged, state: State) -> None:
        seat, known = event.seat, self._waits.known
        moved = {(seat, new) for new, old in enumerate(event.order) if (seat, old) in known}
        known -= {(seat, place) for place in event.order}
        known |= moved
        self._waits.locate(state.seat(seat))

    def _check_presence(self, state: State, clock: int) -> None:
        """A player who comes back is not expected to know piles that may have changed meanwhile."""
        for seat in state.seated():
            number, known = seat.number, self._waits.known
            is_here = not seat.stand_in and seat.away_at is None
            if is_here == (number in self._present):
                continue
            if is_here:
                self._present[number] = state.seq, clock
                if seat.holding is not None:
                    known.add((number, seat.holding))
            else:
                self.counts[number].played_ms += clock - self._present.pop(number)[1]
                self._looking_since.pop(number, None)
                known -= {(number, place) for place in range(PILES_EACH)}
            self._waits.update_all(state, clock)


def _noticeable(state: State, at: int) -> list[Card]:
    """The cards that have lain in the centre for long enough to be noticed."""
    lying = zip(state.centre, state.landed_at, strict=False)
    return [card for card, landed in lying if card and at - landed >= TIME_TO_NOTICE]


def _leader(scores: dict[int, int]) -> int | None:
    most = max(scores.values())
    leaders = [seat for seat, score in scores.items() if score == most]
    return leaders[0] if len(leaders) == 1 else None


def _held(seat: Seat) -> int:
    assert seat.holding is not None
    return seat.holding
