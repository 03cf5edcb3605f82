"""Checks what a review claims against the fold, the slow and obvious way."""

from collections import Counter
from itertools import pairwise

from games.log.measures import clock_ms
from games.rules import events as e
from games.rules.cards import FAMILY_OF, GARMENT_OF, in_place, is_set, set_of

PILE_MOVES = (e.PilePickedUp, e.CardDiscarded, e.CardTaken, e.PilePutDown, e.PileTurnedUp)


def is_here(state, seat):
    return not state.seat(seat).stand_in and state.seat(seat).away_at is None


def pile_with(state, seat, cards):
    """The place of the seat's pile that holds all the cards, or None."""
    piles = enumerate(state.seat(seat).piles)
    return next((place for place, pile in piles if set(cards) <= set(pile)), None)


class Game:
    def __init__(self, steps):
        first = next(at for at, step in enumerate(steps) if step.state.phase == "playing")
        self.steps = {step.record.seq: step for step in steps}
        self.play = steps[first : steps[-1].state.result.seq]
        self.pairs = [
            (before.state, step.event, step.state) for before, step in pairwise(self.play)
        ]

    def check(self, findings):
        self.check_moves(findings)
        for seat in findings.review.seats:
            self.check_counts(seat.seat, seat.counts)
            for moment in seat.moments:
                step = self.steps[moment.seq]
                assert moment.clock_ms == clock_ms(step.state)
                assert is_here(step.state, seat.seat)
                getattr(self, moment.kind)(seat.seat, moment, step)
        for line in findings.review.race.lines:
            scores = [step.state.seat(line.seat).cards_in_place for step in self.play]
            assert line.cards_in_place[0] == scores[0]
            assert set(line.cards_in_place) <= set(scores)
            assert line.cards_in_place[-1] == scores[-1]

    def check_moves(self, findings):
        moves = [each for each in self.pairs if isinstance(each[1], PILE_MOVES)]
        assert [(move.seq, move.seat, move.kind, move.pile) for move in findings.moves] == [
            (now.seq, did.seat, did.kind, getattr(did, "pile", was.seat(did.seat).holding))
            for was, did, now in moves
        ]
        assert [take.seq for take in findings.takes] == [
            now.seq for _, did, now in moves if isinstance(did, e.CardTaken)
        ]
        for take in findings.takes:
            state = self.steps[take.seq].state
            assert take.cards_in_place == state.seat(take.seat).cards_in_place
            assert take.helped == self.helped(take.seat, take.seq)
            scores = {seat.number: self.score(seat.number, take.seq) for seat in state.seated()}
            ahead = [seat for seat, score in scores.items() if score == max(scores.values())]
            assert take.leader == (ahead[0] if len(ahead) == 1 else None)
        for earlier, take in pairwise(findings.takes):
            since = earlier.leader_since_ms if take.leader == earlier.leader else take.clock_ms
            assert take.leader_since_ms == since

    def score(self, seat, seq):
        """Cards in place when the seat last had four in every pile, or when play began."""
        first = self.play[0].record.seq
        while seq > first and sum(map(len, self.steps[seq].state.seat(seat).piles)) < 24:
            seq -= 1
        return self.steps[seq].state.seat(seat).cards_in_place

    def helped(self, seat, seq):
        return self.score(seat, seq) > self.score(seat, seq - 1)

    def could_help(self, seat, seq):
        """Whether the player began the swap with a card in sight for a pair or three in hand."""
        for was, did, now in reversed(self.pairs):
            if now.seq < seq and isinstance(did, e.CardDiscarded) and did.seat == seat:
                hand = set(was.seat(seat).hand)
                return is_here(was, seat) and any(
                    card and now.at - at >= 1500 and len(hand & set(set_of(GARMENT_OF[card]))) > 1
                    for card, at in zip(was.centre, was.landed_at, strict=False)
                )
        return False

    def check_counts(self, seat, counts):
        found, looked_at, picked_up = Counter(), {self.play[0].state.seat(seat).holding}, None
        for was, did, now in self.pairs:
            if isinstance(did, e.ActionRefused) and did.card and did.rival is not None:
                found["races_lost"] += did.seat == seat and is_here(was, seat)
                take = self.last_take(did.card, now.seq)
                found["races_won"] += take.event.seat == seat and is_here(take.state, seat)
            if not is_here(was, seat):
                looked_at, picked_up = {now.seat(seat).holding}, None
                continue
            found["played_ms"] += clock_ms(now) - clock_ms(was)
            if isinstance(did, e.PilesRearranged) and did.seat == seat:
                looked_at = {new for new, old in enumerate(did.order) if old in looked_at}
            if not isinstance(did, PILE_MOVES) or did.seat != seat:
                continue
            found["moves"] += 1
            if picked_up is not None:
                found.update(looks=1, looking_ms=clock_ms(now) - picked_up)
            picked_up = clock_ms(now) if isinstance(did, e.PilePickedUp) else None
            found += self.judged(seat, was, did, now, looked_at)
            looked_at.add(now.seat(seat).holding)
        for field in counts.__struct_fields__:
            assert getattr(counts, field) == found[field], field

    def judged(self, seat, was, did, now, looked_at):
        piles = now.seat(seat).piles

        def is_collected(card, places):
            garments = ([GARMENT_OF[each] for each in piles[p]] for p in places - {None})
            return any(pile.count(GARMENT_OF[card]) > 1 for pile in garments)

        match did:
            case e.CardTaken():
                helped = self.helped(seat, now.seq)
                spare = not helped and not self.could_help(seat, now.seq)
                return Counter(swaps=1, helpful_swaps=helped, spare_swaps=spare)
            case e.CardDiscarded(card=card):
                worse = now.seat(seat).cards_in_place < was.seat(seat).cards_in_place
                needed = is_collected(card, looked_at - {now.seat(seat).holding})
                return Counter(pairs_broken=worse and not needed)
            case e.PileTurnedUp(cards=cards):
                garments = [GARMENT_OF[card] for card in cards]
                meant = max(garments, key=garments.count)
                alike = {each for each in garments if FAMILY_OF[each] == FAMILY_OF[meant]}
                return Counter(look_alike_mistakes=len(alike) > 1)
            case e.PilePickedUp(pile=pile) if pile in looked_at and not is_set(piles[pile]):
                lying = [each for each in zip(now.centre, now.landed_at, strict=False) if each[0]]
                if any(now.at - at >= 1500 and is_collected(c, looked_at) for c, at in lying):
                    offered = {GARMENT_OF[card] for card, _ in lying}
                    wrong = not any(GARMENT_OF[card] in offered for card in piles[pile])
                    return Counter(chances=1, wrong_piles=wrong)
        return Counter()

    def last_take(self, card, before):
        earlier = (step for step in reversed(self.play) if step.record.seq < before)
        takes = (step for step in earlier if isinstance(step.event, e.CardTaken))
        return next((step for step in takes if step.event.card == card), None)

    def lasted(self, seat, moment, holds):
        """It held, in a pile that the seat had seen, for just as long as is said. Gives the end."""
        for step in self.play[moment.seq - self.play[0].record.seq :]:
            state, place = step.state, pile_with(step.state, seat, moment.cards)
            if place is None or not is_here(state, seat) or not holds(state, place):
                break
            assert state.seat(seat).seen[place]
        assert clock_ms(step.state) - moment.clock_ms == moment.ms > 0
        return step

    def missed_card(self, seat, moment, _):
        assert is_set((*moment.cards, moment.card))
        end = self.lasted(seat, moment, lambda state, _: moment.card in state.centre).event
        taken = isinstance(end, e.CardTaken) and end.card == moment.card and end.seat != seat
        assert moment.rival == (end.seat if taken else None)

    def standoff(self, seat, moment, _):
        others = set(set_of(GARMENT_OF[moment.cards[0]])) - set(moment.cards)
        assert len(others) == len(moment.cards) == 2
        assert moment.rival != seat
        self.lasted(seat, moment, lambda s, _: pile_with(s, moment.rival, others) is not None)

    def face_down(self, seat, moment, _):
        def lies_down(state, place):
            return not state.seat(seat).face_up[place] and state.seat(seat).holding != place

        assert is_set(moment.cards)
        end = self.lasted(seat, moment, lies_down)
        assert moment.decisive == bool(end.state.result)

    def gift(self, seat, moment, step):
        assert (type(step.event), step.event.seat) == (e.CardDiscarded, seat)
        assert step.event.card == moment.card
        later = (each for each in self.play if each.record.seq > moment.seq)
        take = next(each for each in later if moment.card not in each.state.centre)
        rival = take.state.seat(moment.rival)
        assert take.event.seat == moment.rival != seat
        assert is_set(rival.hand)
        assert set(rival.hand) == {*moment.cards, moment.card}
        assert moment.decisive == all(map(is_set, rival.piles))
        takes = filter(None, (self.last_take(card, moment.seq) for card in moment.cards))
        assert any(t.event.seat == moment.rival and is_here(t.state, seat) for t in takes)

    def look_alike(self, seat, moment, step):
        assert (type(step.event), step.event.seat) == (e.PileTurnedUp, seat)
        assert {*moment.cards, moment.card} <= set(step.event.cards)
        assert in_place(moment.cards) == len(moment.cards) == in_place(step.event.cards)
        meant, odd = GARMENT_OF[moment.cards[0]], GARMENT_OF[moment.card]
        assert meant != odd
        assert FAMILY_OF[meant] == FAMILY_OF[odd]

    def lost_race(self, seat, moment, step):
        assert (step.event.code, step.event.seat) == ("card_gone", seat)
        take = self.last_take(moment.card, moment.seq)
        assert (take.event.seat, step.state.at - take.state.at) == (moment.rival, moment.ms)
        assert set(moment.cards) <= set(step.state.seat(seat).hand)
        assert {GARMENT_OF[card] for card in moment.cards} == {GARMENT_OF[moment.card]}
