"""Small games whose review is known beforehand."""

from random import Random

from games.rules import commands as c
from games.rules.actions import Discard, PickUp
from games.rules.position import position_of
from games.rules.rulesets import CURRENT
from replays.review.figures import measures
from replays.review.moments import KeyMoment
from replays.review.review import review
from tests.games.rules.test_position import begun_from, let_machines_play
from tests.support.table import Table, card, sorted_deal

NEEDED = card(0, 3)
THREE = (card(0, 0), card(0, 1), card(0, 2))


def one_short():
    """Seat 0's first pile lacks `NEEDED`, which lies in the centre. Seat 1 has six sets."""
    return Table(2, sorted_deal((NEEDED, card(12, 0)))).start()


def lose(table):
    table.call(1)
    return table


def moments(table, seat=0):
    return review(table.steps).review.seat(seat).moments


def look(table, pile=0):
    table.act(0, "pick_up", pile=pile)
    seq = table.state.seq
    table.act(0, "put_down")
    return seq


def test_a_card_is_missed_only_from_when_the_player_had_seen_the_pile():
    table = one_short()
    table.wait(20_000)
    seq = look(table)
    table.wait(9000)
    assert moments(lose(table)) == [KeyMoment("missed_card", seq, 20_000, THREE, NEEDED, 9000)]


def test_piles_that_were_never_looked_at_count_for_nothing():
    table = one_short()
    table.wait(30_000)
    found = review(lose(table).steps).review.seat(0)
    assert (found.moments, found.advice) == ([], None)


def test_a_pause_and_an_outage_are_not_the_players_time():
    table = one_short()
    look(table)
    table.wait(5000)
    table.act(0, "pause")
    table.wait(60_000)
    table.act(0, "resume")
    table.wait(CURRENT.countdown)
    table.at += 10_000
    table.do(c.NoteOutage(table.at - 10_000, table.at))
    assert [each.ms for each in moments(lose(table))] == [5000]


def test_a_player_is_not_judged_by_a_stand_in():
    table = one_short()
    table.disconnect(0)
    table.wait(CURRENT.away_limit)
    table.do(c.BotPlay(0, PickUp(0)))
    table.wait(9000)
    table.do(c.BotPlay(0, Discard(card(0, 0))))
    found = review(lose(table).steps).review.seat(0)
    assert (found.moments, found.counts.moves, found.counts.pairs_broken) == ([], 0, 0)


def test_a_set_left_face_down_is_what_to_work_on():
    table = one_short()
    for _ in range(4):
        look(table, 1)
    table.wait(30_000)
    found = review(lose(table).steps).review.seat(0)
    assert [(each.kind, each.ms, each.decisive) for each in found.moments] == [
        ("face_down", 30_000, True)
    ]
    assert found.advice == "turn_sets_up"


def test_a_player_who_lets_every_chance_go_by_is_not_told_they_played_well():
    table = one_short()
    table.wait(2000)
    for _ in range(8):
        look(table)
    assert review(lose(table).steps).review.seat(0).advice == "take_matches"


def test_a_discard_is_a_gift_only_if_the_rival_was_seen_collecting():
    def game(seen):
        short = [(card(6, 3), card(0, 3)), *[(card(6, 2), card(12, 0))] * seen]
        table = Table(2, sorted_deal(*short)).start()
        if seen:
            table.swap(1, 0, card(12, 0), card(6, 2))
        table.swap(0, 0, card(6, 3), card(12, 1))
        table.swap(1, 0, card(0, 3), card(6, 3))
        return [(each.kind, each.card, each.rival, each.decisive) for each in moments(lose(table))]

    assert game(seen=True) == [("gift", card(6, 3), 1, True)]
    assert game(seen=False) == []


def test_a_swap_is_judged_only_if_a_card_for_that_pile_was_in_sight():
    def share(pile, discard):
        table = one_short()
        table.wait(2000)
        table.swap(0, pile, discard, card(12, 1))
        table.swap(0, 0, table.state.seat(0).piles[0][3], NEEDED)
        return measures(review(lose(table).steps).review.seat(0).counts).helpful_percent

    assert share(1, card(1, 0)) == 100
    assert share(0, card(12, 0)) == 50


def test_play_may_begin_in_the_middle_of_a_swap():
    table = one_short()
    table.act(0, "pick_up", pile=0)
    table.act(0, "discard", card=card(12, 0))
    table = begun_from(position_of(table.state))
    table.wait(CURRENT.countdown + 6000)
    table.act(0, "take", card=NEEDED)
    found = review(let_machines_play(table, 100, Random(0)).steps).review
    assert [(each.kind, each.ms) for each in found.seat(0).moments] == [("missed_card", 6000)]
    assert (found.seat(0).counts.swaps, found.seat(0).counts.helpful_swaps) == (1, 1)
    assert found.race.lines[0].cards_in_place[::60] == [23, 24]


def test_a_lobby_that_closed_has_no_seats_to_review():
    table = Table()
    table.wait(CURRENT.lobby_limit)
    assert review(table.steps).review.seats == []
