import asyncio

import pytest

from games.log import watchdog
from games.log.watchdog import CHECKS, RETRY_CHECKS, Watchdog


@pytest.fixture
def checks_until_given_up(monkeypatch):
    """Asks each query in turn. One ending in "?" is never answered."""
    monkeypatch.setattr(watchdog, "CHECK_SECONDS", 0)

    async def ask(queries):
        given_up, counts = asyncio.Event(), []
        dog = Watchdog(given_up.set)
        check = dog._check
        dog._check = lambda: (counts.append(counts.pop() + 1), check())
        for query in queries:
            counts.append(0)
            given_up.clear()
            with dog.over(query.rstrip("?")):
                if query.endswith("?"):
                    await given_up.wait()
        return counts

    return lambda *queries: asyncio.run(ask(queries))


def test_a_query_that_was_only_slow_gets_longer_until_it_is_answered(checks_until_given_up):
    checks = checks_until_given_up("commit?", "heartbeat", "commit?", "commit", "commit?")
    assert checks == [CHECKS, 0, RETRY_CHECKS, 0, CHECKS]
