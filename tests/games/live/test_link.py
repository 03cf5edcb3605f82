import asyncio

from games.live.link import Hold, Meter
from games.rules.actions import PutDown
from games.rules.commands import Play


def measure(*round_trips):
    meter = Meter()
    for seconds in round_trips:
        meter.pong(meter.ping(100), 100 + seconds)
    return meter


def test_a_round_trip_is_the_least_of_several_samples():
    assert measure(0.05).rtt_ms is None
    assert measure(0.09, 0.04, 0.3, 0.05).rtt_ms == 40


def test_a_link_that_has_become_slower_is_noticed():
    assert measure(0.01, *[0.1] * 8).rtt_ms == 100


def test_a_pong_counts_only_once_and_only_for_a_ping_that_was_sent():
    meter = Meter()
    n = meter.ping(0)

    assert [meter.pong(each, 1) for each in (n + 1, n, n)] == [False, True, False]


def test_actions_behind_a_held_one_keep_their_order():
    async def run():
        released = asyncio.Queue()
        hold = Hold(released.put_nowait)
        for id, hold_ms in enumerate([30, 0, 60, 5]):
            hold.add(Play(0, "socket", 0, PutDown(id=id), hold_ms=hold_ms))
        assert released.empty()
        return [(await released.get()).action.id for _ in range(4)]

    assert asyncio.run(run()) == [0, 1, 2, 3]
