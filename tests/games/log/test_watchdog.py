import asyncio

import pytest

from games.log import watchdog
from games.log.watchdog import LOOKS, SECOND_CHANCE_LOOKS, Watchdog


@pytest.fixture
def looks_until_given_up(monkeypatch):
    """Asks each question in turn. One ending in "?" is never answered."""
    monkeypatch.setattr(watchdog, "LOOK_SECONDS", 0)

    async def ask(questions):
        given_up, counts = asyncio.Event(), []
        dog = Watchdog(given_up.set)
        look = dog._look
        dog._look = lambda: (counts.append(counts.pop() + 1), look())
        for question in questions:
            counts.append(0)
            given_up.clear()
            with dog.over(question.rstrip("?")):
                if question.endswith("?"):
                    await given_up.wait()
        return counts

    return lambda *questions: asyncio.run(ask(questions))


def test_a_question_that_was_only_slow_gets_longer_until_it_is_answered(looks_until_given_up):
    looks = looks_until_given_up("commit?", "pulse", "commit?", "commit", "commit?")
    assert looks == [LOOKS, 0, SECOND_CHANCE_LOOKS, 0, LOOKS]
