import asyncio
from contextlib import asynccontextmanager

import pytest
from asgiref.testing import ApplicationCommunicator

from piles_backend.server.serving.lifespan import Lifespan


@pytest.fixture
def steps():
    return []


def lifespan(steps, failures=0):
    @asynccontextmanager
    async def context():
        steps.append("start")
        await asyncio.sleep(0)
        if steps.count("start") <= failures:
            raise OSError("no database")
        yield
        steps.append("stop")

    async def application(scope, receive, send):
        steps.append("request")

    return Lifespan(application, context)


def test_requests_that_arrive_together_wait_for_one_start(steps):
    async def run():
        application = lifespan(steps)
        await asyncio.gather(*(application({"type": "http"}, None, None) for _ in range(2)))

    asyncio.run(run())
    assert steps == ["start", "request", "request"]


def test_after_a_failed_start_the_next_request_tries_again(steps):
    async def run():
        application = lifespan(steps, failures=1)
        with pytest.raises(OSError, match="no database"):
            await application({"type": "http"}, None, None)
        await application({"type": "http"}, None, None)

    asyncio.run(run())
    assert steps == ["start", "start", "request"]


def test_a_server_that_sends_lifespan_is_told_of_a_failed_start(steps):
    async def run():
        server = ApplicationCommunicator(lifespan(steps, failures=1), {"type": "lifespan"})
        await server.send_input({"type": "lifespan.startup"})
        return await server.receive_output(30)

    assert asyncio.run(run()) == {"type": "lifespan.startup.failed", "message": "no database"}
