import asyncio

import pytest
from django.db import OperationalError

from piles_backend.server import jobs


class Flaky:
    """An instance, which unlike a function has no `__name__`."""

    def __call__(self):
        self.runs += 1
        raise self.error


flaky = Flaky()


@pytest.mark.parametrize("error", [OperationalError("gone"), KeyError("bug")])
def test_a_job_runs_again_after_any_error(settings, caplog, error):
    async def run():
        [job] = map(asyncio.create_task, jobs.all_jobs())
        while flaky.runs < 3 and not job.done():
            await asyncio.sleep(0.001)
        job.cancel()

    flaky.runs, flaky.error = 0, error
    settings.BACKGROUND_JOBS = {f"{__name__}.flaky": 0}
    asyncio.run(run())
    assert flaky.runs >= 3
    assert f"{__name__}.flaky" in caplog.text
