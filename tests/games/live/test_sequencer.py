"""The order of a game's commands, on real Redis."""

import asyncio
from random import Random
from uuid import uuid4

import pytest
from django.conf import settings
from redis import Redis

from games.live import tickets
from games.live.sequencer import Sequencer
from games.rules.commands import Disconnect

pytestmark = pytest.mark.usefixtures("database")

NOW = 1_800_000_000 * 10**6


def sequence(*submissions):
    async def run():
        sequencer = Sequencer(settings.REDIS_URL)
        try:
            return await sequencer.sequence(submissions)
        finally:
            await sequencer.close()

    return asyncio.run(run())


def place(game, cursor, **times):
    """Submits a command of each name. Gives them, and the undecided ones before, by ticket."""
    own = tickets.in_order([(at, Disconnect(0, name)) for name, at in times.items()], cursor)
    earlier = sequence(tickets.submission(game, cursor, own)).get(game, [])
    own = tickets.in_order(own, earlier[-1].last if earlier else cursor)
    return [
        {ticket: command.socket for ticket, command in commands}
        for commands in (own, tickets.undecided(earlier, cursor))
    ]


@pytest.fixture
def game():
    return str(uuid4())


def test_a_worker_gets_what_stands_after_its_cursor(game):
    assert place(game, 0, a=NOW, b=NOW + 5) == [{NOW: "a", NOW + 5: "b"}, {}]
    assert place(game, NOW, c=NOW + 9) == [{NOW + 9: "c"}, {NOW + 5: "b"}]
    assert place(game, NOW + 9, d=NOW + 20) == [{NOW + 20: "d"}, {}]


def test_tickets_stay_above_the_cursor_and_the_queue_when_a_clock_is_behind(game):
    assert place(game, NOW, a=5)[0] == {NOW + 1: "a"}
    assert place(game, 0, b=5, c=6, d=NOW + 9)[0] == {NOW + 2: "b", NOW + 3: "c", NOW + 9: "d"}


def test_every_worker_gives_a_command_the_same_ticket(game):
    rng, placed, cursor = Random(1), {}, 0
    for turn in range(60):
        times = {f"{turn}.{n}": NOW + turn + rng.randrange(9) for n in range(rng.randint(1, 4))}
        own, earlier = place(game, cursor, **times)

        assert earlier == {ticket: name for ticket, name in placed.items() if ticket > cursor}
        assert min(own) > max(placed, default=0)
        placed |= own
        cursor = rng.choice([cursor, max(own), *earlier])


def test_only_what_is_behind_a_committed_cursor_is_trimmed(game):
    place(game, 0, **{str(n): NOW + n for n in range(3000)})
    assert len(place(game, 0, more=NOW + 3000)[1]) == 3000

    place(game, NOW + 2999, trims=NOW + 3001)
    assert list(place(game, 0, again=NOW)[1].values()) == ["more", "trims"]


def test_what_a_newer_release_queued_is_passed_over(game):
    sequence(tickets.Submission(game, 0, NOW, 1, f'[[{NOW}, {{"type": "Unheard"}}]]'))

    assert place(game, 0, a=5) == [{NOW + 1: "a"}, {}]


def test_a_queue_expires(game):
    with Redis.from_url(settings.REDIS_URL) as redis:
        for name in "alone", "behind":
            place(game, 0, **{name: NOW})
            assert redis.ttl(f"piles:queue:{game}") > 0
