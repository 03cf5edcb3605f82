import pytest
from msgspec.structs import replace

from games.log.audit import verify
from games.rules import commands as c
from games.rules import timing as t
from games.rules.actions import CallPiles
from games.rules.decide.clock import phase_ends_at
from games.rules.fairness import MAX_HOLD, hold_ms
from games.rules.rulesets import CURRENT, RULESETS
from tests.support.table import Table

from .answers import kinds, refusal


def patient(players=2, **options):
    return Table(players, idle_rule=False, **options).start()


def test_a_stand_in_plays_after_twenty_seconds_away_until_the_player_acts(table):
    table.disconnect(1)
    assert table.wait(CURRENT.away_limit - 1) == []
    assert [(event.seat, event.reason) for event in table.wait(1)] == [(1, "away")]

    table.connect(1)
    assert table.state.seat(1).stand_in
    assert kinds(table.act(1, "pick_up", pile=0)) == ["player_returned", "pile_picked_up"]
    assert (table.state.seat(1).stand_in, table.state.seat(1).helped) == (False, True)


def test_coming_back_in_time_needs_no_stand_in(table):
    table.disconnect(1)
    table.wait(CURRENT.away_limit - 1)
    table.connect(1)

    assert table.wait(CURRENT.away_limit) == []


def test_an_idle_player_is_warned_and_then_stood_in_for(table):
    assert kinds(table.wait(CURRENT.idle_warning)) == ["idle_warned"] * 2
    table.act(0, "pick_up", pile=0)

    started, _stalemate_warning = table.wait(CURRENT.idle_limit - CURRENT.idle_warning)
    assert (started.seat, started.reason) == (1, "idle")


def test_a_private_table_can_switch_the_idle_rule_off():
    assert patient().wait(10 * CURRENT.idle_limit) == []


def test_a_leaver_is_stood_in_for_at_once(table):
    assert kinds(table.do(c.Leave("player1"))) == ["player_left", "stand_in_started"]


def test_a_stand_in_never_calls(table):
    table.turn_up(1).do(c.Leave("player1"))

    assert table.do(c.BotPlay(1, CallPiles())) == []


def test_a_refused_action_neither_keeps_the_stand_in_away_nor_sends_it_home(table):
    table.wait(t.MINUTE)
    table.act(0, "pick_up", pile=0)
    assert refusal(table.act(1, "ready")) == "already_started"
    table.wait(CURRENT.idle_limit - t.MINUTE)
    assert [seat.stand_in for seat in table.state.seated()] == [False, True]

    assert refusal(table.act(1, "ready")) == "already_started"
    assert table.state.seat(1).stand_in


@pytest.mark.parametrize("phase", ["lobby", "playing", "paused"])
def test_a_flood_of_actions_ends_a_game_at_the_cap_without_waiting_for_a_tick(phase, monkeypatch):
    monkeypatch.setitem(RULESETS, CURRENT.number, replace(CURRENT, max_events=40))
    table = Table() if phase == "lobby" else Table().start()
    if phase == "paused":
        table.act(0, "pause")
    for _ in range(40 - table.state.seq):
        table.act(1, "put_down")

    assert table.state.result.seq == 41
    assert table.state.result.ending == ("closed" if phase == "lobby" else "abandoned")
    assert verify(table.game, [step.record for step in table.steps]).state == table.state


def test_a_game_with_nobody_connected_is_abandoned_after_two_minutes(table):
    table.disconnect(0)
    table.disconnect(1)
    table.wait(CURRENT.abandonment - 1)

    assert [(event.ending, event.winner) for event in table.wait(1)] == [("abandoned", None)]


def test_a_pause_hides_the_cards_and_stops_every_clock(table):
    table.turn_up(1, [0]).act(1, "pick_up", pile=1)
    table.disconnect(1)
    table.wait(5000)
    time_left = phase_ends_at(table.state) - table.at
    table.act(0, "pause")

    assert table.view(1)["centre"] == [None] * 4
    assert "hand" not in table.view(1)
    assert table.view(0)["seats"]["1"]["piles"] == [None] * 6
    assert refusal(table.act(0, "pick_up", pile=0)) == "paused"
    assert table.wait(20 * t.MINUTE) == []

    table.act(0, "resume")
    assert kinds(table.wait(CURRENT.countdown)) == ["play_started"]
    assert phase_ends_at(table.state) - table.at == time_left
    assert table.wait(CURRENT.away_limit - 5001) == []
    assert kinds(table.wait(1)) == ["stand_in_started"]


def test_a_pause_lasts_at_most_an_hour(table):
    table.act(0, "pause")

    assert kinds(table.wait(CURRENT.pause_limit + CURRENT.countdown)) == [
        "pause_expired",
        "play_started",
    ]


def test_only_the_host_of_a_private_table_pauses(table):
    assert refusal(table.act(1, "pause")) == "not_host"
    assert refusal(table.act(0, "resume")) == "not_paused"
    assert refusal(Table(public=True).start().act(0, "pause")) == "private_only"


def test_an_outage_counts_against_nobody(table):
    table.disconnect(1)
    table.wait(5000)
    outage = c.NoteOutage(began=table.at, ended=table.at + t.DAY)
    table.at = outage.ended

    assert kinds(table.do(outage) + table.do(outage)) == ["outage_noted"]
    assert table.wait(CURRENT.away_limit - 5001) == []
    assert kinds(table.wait(1)) == ["stand_in_started"]


def test_the_hosts_role_passes_on_and_comes_back():
    table = Table(3)
    table.disconnect(0)
    assert [(e.kind, e.seat) for e in table.wait(CURRENT.away_limit)] == [("host_changed", 1)]

    assert kinds(table.connect(0)) == ["player_connected", "host_changed"]
    assert table.state.host == 0


def test_the_hosts_role_passes_on_at_once_from_a_leaver():
    table = Table(3)
    table.disconnect(1)
    table.do(c.Leave("player0"))

    assert table.state.host == 2


def measured(*round_trips):
    table = Table(len(round_trips)).start()
    for seat, rtt_ms in enumerate(round_trips):
        table.do(c.MeasureLatency(seat, table.state.seat(seat).socket, rtt_ms))
    return table


def holds(table):
    return [hold_ms(table.state, seat) for seat in table.state.seated()]


def test_a_seat_is_held_by_the_slowest_round_trip_less_its_own():
    assert holds(measured(10, 110, 60)) == [100, 0, 50]


def test_the_hold_is_capped_and_an_unmeasured_seat_counts_as_fastest():
    assert holds(measured(0, 900, 40)) == [150, 0, 110]


def test_delaying_pongs_gains_no_more_than_the_cap():
    for rival in 10, 110, 160, 400:
        honest, lying = holds(measured(10, rival)), holds(measured(2000, rival))

        assert (honest[0] - honest[1]) - (lying[0] - lying[1]) <= MAX_HOLD


def test_near_equal_links_pay_nothing():
    assert holds(measured(30, 42, 35)) == [0, 0, 0]


def test_nobody_waits_for_a_slow_player_who_has_gone():
    table = measured(10, 110)
    table.disconnect(1)

    assert holds(table)[0] == 0
