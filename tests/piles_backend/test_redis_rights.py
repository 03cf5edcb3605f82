import asyncio
import re
from pathlib import Path

import pytest

from games.live.sequencer import Sequencer
from piles_backend.server.errors import SetupError
from piles_backend.server.services import check_redis, connect_to_redis


@pytest.fixture
def user_without(database, settings):
    with connect_to_redis() as admin:

        def sign_in(*rules):
            rights = ["reset", "on", ">secret", "~piles:*", "&piles:*", "+@all", *rules]
            admin.execute_command("ACL", "SETUSER", "limited", *rights)
            settings.REDIS_URL = settings.REDIS_URL.replace("://", "://limited:secret@")

        yield sign_in
        admin.execute_command("ACL", "DELUSER", "limited")


@pytest.mark.parametrize(
    ("rule", "named"),
    [
        ("-subscribe", "SUBSCRIBE"),
        ("resetchannels", "SUBSCRIBE piles:workers:0"),
        ("-evalsha", "EVALSHA"),
        ("-incrby", "INCRBY"),
        ("-multi", "MULTI"),
        ("-exec", "EXEC"),
        ("-ping", "PING"),
        ("resetkeys", "SET"),
    ],
)
def test_a_missing_right_is_named(user_without, rule, named):
    user_without(rule)
    with pytest.raises(SetupError, match=named):
        check_redis()


def test_the_rights_in_the_manual_are_enough(user_without, caplog):
    manual = (Path(__file__).parents[2] / "docs/operating.md").read_text()
    user_without("-@all", "+info", *re.search(r"&piles:\*((?:\s+\+\w+)+)", manual)[1].split())
    check_redis()
    assert not caplog.messages


def test_info_is_not_needed(user_without, caplog):
    user_without("-info")
    check_redis()
    [warning] = caplog.messages
    assert "may not run INFO" in warning


def test_a_running_worker_says_that_it_may_not_subscribe(user_without, settings, caplog):
    async def listen():
        sequencer = Sequencer(settings.REDIS_URL)
        listening = asyncio.create_task(sequencer.subscriber.listen(print, print))
        async with asyncio.timeout(30):
            while not caplog.messages:
                await asyncio.sleep(0.01)
        listening.cancel()
        await sequencer.close()

    user_without("-subscribe")
    asyncio.run(listen())
    assert "may not SUBSCRIBE to piles:workers:0" in caplog.text
