"""The script that puts commands in line, on real Redis."""

import asyncio
import time
from uuid import uuid4

import pytest
from django.conf import settings
from redis import Redis

from games.live.sequencer import Sequencer

pytestmark = pytest.mark.usefixtures("database")

AN_HOUR = 3600 * 10**6


def sequence(*rounds):
    async def run():
        sequencer = Sequencer(settings.REDIS_URL)
        try:
            return [await sequencer.sequence(lines, time.time_ns() // 1000) for lines in rounds]
        finally:
            await sequencer.close()

    return asyncio.run(run())


def place(game, cursor, *commands, waited=0):
    [[placed]] = sequence([[game, cursor, *(x for each in commands for x in (waited, each))]])
    return placed


@pytest.fixture
def game():
    return str(uuid4())


def test_a_worker_gets_what_stands_after_its_cursor(game):
    [first, second], nothing = place(game, 0, "a", "b")

    [third], earlier = place(game, first, "c")
    assert place(game, 0, "d")[1] == [(first, "a"), (second, "b"), (third, "c")]
    assert (nothing, earlier) == ([], [(second, "b")])
    assert first < second < third


def test_tickets_stay_above_the_cursor_when_the_clock_has_gone_back(game):
    [now], _ = place(str(uuid4()), 0, "a")

    assert place(game, now + AN_HOUR, "a")[0] == [now + AN_HOUR + 1]
    assert place(game, now, "b")[0] == [now + AN_HOUR + 2]


def test_a_ticket_is_the_time_when_the_command_reached_its_worker(game):
    [now], _ = place(str(uuid4()), 0, "a")

    assert place(game, 0, "a", waited=AN_HOUR)[0][0] < now


def test_only_what_is_behind_a_committed_cursor_is_trimmed(game):
    tickets, _ = place(game, 0, *map(str, range(3000)))
    assert len(place(game, 0, "more")[1]) == 3000

    place(game, tickets[2000], "trims")
    left = [ticket for ticket, _ in place(game, 0, "again")[1]]
    assert tickets[0] not in left
    assert set(tickets[2000:]) <= set(left)


def test_a_stream_expires_also_when_it_was_made_again(game):
    key = f"piles:line:{game}"
    with Redis.from_url(settings.REDIS_URL) as redis:
        [first, second], _ = place(game, 0, "a", "b")
        assert redis.ttl(key) > 0

        redis.delete(key)
        [third], _ = place(game, second, "c")
        assert redis.ttl(key) > 0
    assert place(game, first, "d")[1] == [(third, "c")]
