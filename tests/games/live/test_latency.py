import asyncio

import pytest

from games.live.latency import SAMPLES, Hold, RoundTripMeter
from games.rules.actions import PutDown
from games.rules.commands import Play

PUBLIC = "192.88.99.1"


def measure(*samples, address=PUBLIC):
    """Each sample is the seconds until the pong message, and until the pong frame if one comes."""
    meter, readings = RoundTripMeter(address), []
    for message, frame in samples:
        ping = meter.ping(100)
        if ping.frame and frame is not None:
            meter.pong_frame(ping.frame, 100 + frame)
        if message is not None:
            meter.pong(ping.n, 100 + message)
        readings.append(meter.rtt_ms)
    return readings


def test_a_round_trip_is_the_least_of_several_samples():
    samples = [(seconds, None) for seconds in (0.09, 0.04, 0.3, 0.05)]
    assert measure(*samples) == [None, None, None, 40]


def test_a_connection_that_has_become_slower_is_noticed():
    assert measure(*[(0.01, 0.01)] * 21, *[(0.1, 0.1)] * SAMPLES)[-1] == 100


def test_late_pong_messages_never_count_while_the_browser_answers_frames():
    assert set(measure(*[(0.17, 0.01)] * 50)) == {None, 10}


def test_skipping_the_pings_that_have_a_frame_gains_nothing():
    assert set(measure(*([(0.17, 0.01)] * 3 + [(None, 0.01)]) * 12)) == {None, 10}


def test_a_client_that_answers_only_frames_stays_unmeasured():
    assert set(measure(*[(None, 0.1)] * 20)) == {None}


def test_frames_answered_by_a_proxy_do_not_count_even_when_the_server_gets_busy():
    assert set(measure((0.11, 0.0004), *[(0.11, 0.005)] * 20)) == {None, 110}


@pytest.mark.parametrize("address", ["127.0.0.1", "192.168.1.7", "fe80::1", ""])
def test_a_player_on_the_local_network_may_really_be_that_near(address):
    assert measure(*[(0.16, 0.0004)] * 20, address=address)[-1] == 0


def test_a_pong_counts_only_once_and_only_for_a_ping_that_was_sent():
    meter = RoundTripMeter(PUBLIC)
    n = meter.ping(0).n

    assert [meter.pong(each, 1) for each in (n + 1, n, n)] == [False, True, False]


def test_an_unasked_pong_frame_counts_for_nothing():
    meter = RoundTripMeter("")
    for _ in range(20):
        n = meter.ping(0).n
        meter.pong_frame(b"", 0.01)
        meter.pong(n, 0.1)

    assert meter.rtt_ms == 100


def test_actions_behind_a_held_one_keep_their_order():
    async def run():
        released = asyncio.Queue()
        hold = Hold(released.put_nowait)
        for id, hold_ms in enumerate([30, 0, 60, 5]):
            hold.add(Play(0, "socket", 0, PutDown(id=id), hold_ms=hold_ms))
        assert released.empty()
        return [(await released.get()).action.id for _ in range(4)]

    assert asyncio.run(run()) == [0, 1, 2, 3]
