from collections import Counter
from itertools import combinations
from random import Random
from statistics import mean

import pytest

from games.parties.rules import events as e
from games.parties.rules.decide import MAX_EVENTS, decide
from games.parties.rules.points import Total, points_by_place, ranks
from games.parties.rules.seating import REACH, seat, table_sizes
from games.parties.rules.state import State, evolve
from games.rules.options import Help
from games.rules.refusals import Refused


def after(state, *asked):
    for each in asked:
        for event in decide(state, each):
            state = evolve(state, event)
    return state


def party(people=4, **options):
    joins = [e.MemberJoined(f"p{n}") for n in range(people)]
    return after(State(), e.PartyCreated("org", e.PartyOptions(**options)), *joins)


def seated(round, *tables):
    made = (e.Table(f"{round}.{n}", tuple(table)) for n, table in enumerate(tables))
    return e.RoundSeated("org", round, tuple(made))


def refusal(state, asked):
    with pytest.raises(Refused) as refused:
        decide(state, asked)
    return refused.value.code


def repeats(tables, earlier):
    met = Counter(frozenset(pair) for table in earlier for pair in combinations(table, 2))
    return sum(met[frozenset(pair)] for table in tables for pair in combinations(table, 2))


def test_tables_are_equal_near_the_wanted_size_and_nobody_is_alone():
    for wanted in range(2, 9):
        for people in range(2, 201):
            sizes = table_sizes(people, wanted)
            assert sum(sizes) == people
            assert max(2, max(sizes) - 1) <= min(sizes) <= max(sizes) <= 8
            assert people % wanted or set(sizes) == {wanted}
            assert people < 6 * wanted or all(abs(size - wanted) <= 1 for size in sizes)
    assert (table_sizes(1, 4), table_sizes(6, 4), table_sizes(9, 8)) == ([1], [3, 3], [5, 4])


def test_the_first_round_is_random_and_later_ones_go_by_standing():
    level = dict.fromkeys("abcdefgh", 1)
    assert len({frozenset(seat(level, 4, [], Random(seed))[0]) for seed in range(20)}) > 10
    by_rank = dict(zip("hgfedcba", range(8), strict=True))
    assert seat(by_rank, 4, [], Random(0)) == [tuple("hgfe"), tuple("dcba")]


@pytest.mark.parametrize(("people", "size", "most"), [(4, 2, 0), (24, 4, 4), (200, 4, 2)])
def test_three_rounds_seldom_repeat_company_and_keep_to_the_standings(people, size, most):
    for seed in range(5):
        rng, earlier, repeated = Random(seed), [], 0
        players = [f"p{n}" for n in range(people)]
        # Standings that never change are the worst case: they would give the same tables.
        by_rank = {player: n for n, player in enumerate(players)}
        for _ in range(3):
            tables = seat(by_rank, size, earlier, rng)
            assert sorted(player for table in tables for player in table) == sorted(players)
            moved = [abs(by_rank[p] // size - n) for n, table in enumerate(tables) for p in table]
            assert mean(moved) < REACH
            repeated += repeats(tables, earlier)
            earlier += tables
        assert repeated <= most


def test_a_seat_is_worth_the_same_at_a_table_of_any_size():
    rng = Random(0)
    for size in range(2, 9):
        points = list(points_by_place({n: n + 1 for n in range(size)}).values())
        assert (points[0], points[-1], mean(points)) == (100, 0, 50)
        for _ in range(30):
            placed = {n: rng.randint(1, size) for n in range(size)}
            drawn = points_by_place(placed)
            assert abs(mean(drawn.values()) - 50) <= 0.5
            for one, other in combinations(placed, 2):
                assert (placed[one] < placed[other]) == (drawn[one] > drawn[other])


def test_ties_go_to_wins_then_cards_in_place_and_then_are_shared():
    totals = {
        "e": Total(99, 5, 99),
        "c": Total(100, 0, 40),
        "d": Total(100, 0, 40),
        "b": Total(100, 0, 41),
        "a": Total(100, 1, 30),
    }
    assert list(ranks(totals).items()) == [("a", 1), ("b", 2), ("c", 3), ("d", 3), ("e", 5)]


def test_the_door():
    state = party(2)
    locked = after(state, e.OptionsChanged("org", e.PartyOptions(locked=True)))
    assert refusal(locked, e.MemberJoined("new")) == "party_locked"
    assert decide(locked, e.MemberJoined("p0")) == []
    assert decide(locked, e.MemberJoined("org"))
    removed = after(state, e.MemberRemoved("org", 1))
    assert refusal(removed, e.MemberJoined("p0")) == "removed_from_party"
    assert not after(removed, e.MemberReadmitted("org", 1)).member_of("p0").removed
    assert refusal(party(200), e.MemberJoined("new")) == "party_full"
    assert refusal(after(state, e.PartyEnded("org")), e.MemberJoined("new")) == "party_over"
    assert refusal(State(), e.MemberJoined("new")) == "no_such_party"


def test_a_party_ends_after_its_last_round():
    state = after(party(2, rounds=2), seated(1, ["p0", "p1"]), e.RoundFinished(1))
    assert state.phase == "between"
    assert refusal(state, e.OptionsChanged("org", e.PartyOptions(rounds=1))) == "rounds_played"
    assert after(state, seated(2, ["p0", "p1"]), e.RoundFinished(2)).phase == "ended"


def test_a_seating_holds_each_member_once_at_equal_tables():
    for tables in (["p0 p1", "p1 p2"], ["p0 stranger"], ["p0 p1 p2", "p3"], [""]):
        assert refusal(party(), seated(1, *map(str.split, tables))) == "bad_seating"
    assert refusal(party(), seated(1)) == "nobody_here"


def test_a_full_log_can_still_be_ended():
    state = State(seq=MAX_EVENTS, organiser="org")
    assert refusal(state, e.MemberJoined("new")) == "party_too_long"
    assert after(state, e.PartyEnded("org")).ended


def test_whatever_anyone_asks_only_the_organiser_rules_and_a_repeat_changes_nothing():
    logged = set()
    for seed in range(40):
        rng, state = Random(seed), party(0)
        for _ in range(150):
            by = rng.choice(["org"] * 20 + [f"p{n}" for n in range(20)])
            present = {member.player: 1 for member in state.members() if rng.random() < 0.8}
            options = e.PartyOptions(rng.randint(2, 8), rounds=rng.choice([None, 9]))
            asked = rng.choice(
                [
                    *[e.MemberJoined(by), e.OptionsChanged(by, options)] * 2,
                    e.MemberRemoved(by, rng.randint(0, 9)),
                    e.MemberReadmitted(by, rng.randint(0, 9)),
                    e.HelpChanged(by, rng.randint(0, 9), rng.choice([None, Help(1)])),
                    seated(len(state.rounds) + 1, *seat(present, options.table_size, [], rng)),
                    *[e.RoundPaused(by), e.RoundResumed(by), e.RoundStopped(by)],
                    e.RoundFinished(rng.randint(0, len(state.rounds))),
                    e.PartyEnded(by) if rng.random() < 0.1 else e.PartyCreated(by, options),
                ]
            )
            try:
                before, state = state, after(state, asked)
            except Refused as refused:
                assert refused.code != "bad_seating"
                continue
            if state != before:
                logged.add(asked.kind)
                assert getattr(asked, "by", "org") == "org" or asked.kind == "member_joined"
            assert decide(state, asked) == []
            assert all(round.status == "finished" for round in state.rounds[:-1])
            assert state.ended >= before.ended
    assert logged == set(e.KINDS) - {"party_created"}
