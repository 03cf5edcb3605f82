import pytest

from games.live.clock import MAX_LEAD_MS, Clock

NOON = 1_800_000_000


class Machine:
    def __init__(self):
        self.seconds, self.redis_error = 0, 0
        self.clock = Clock(lambda: self.seconds)
        self.clock.sync(NOON)

    def run(self, seconds):
        """How long that was by the games' clock, in seconds."""
        before = self.clock.now()
        for _ in range(seconds):
            self.seconds += 1
            self.clock.sync(NOON + self.seconds + self.redis_error)
        return (self.clock.now() - before) / 1000


def test_a_step_back_changes_no_duration_and_is_slowly_made_up():
    machine = Machine()
    machine.redis_error = -40
    assert machine.run(17) == pytest.approx(17, abs=0.05)
    assert machine.run(30_000) == pytest.approx(30_000 - 40, abs=0.05)


def test_a_clock_that_was_plainly_wrong_is_set_back():
    machine = Machine()
    machine.redis_error = -2 * MAX_LEAD_MS // 1000
    assert machine.run(1) == 1 + machine.redis_error


def test_a_new_worker_keeps_up_with_those_that_are_ahead_of_redis():
    machine = Machine()
    machine.clock.advance_to((NOON + 40) * 1000)
    machine.run(1)
    assert machine.clock.now() / 1000 == pytest.approx(NOON + 41, abs=0.01)
