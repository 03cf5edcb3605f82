import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from piles_backend.server import turns
from piles_backend.server.turns import Busy, Turns


def test_a_crowd_goes_one_at_a_time_and_those_past_the_line_are_refused_at_once():
    line, done = Turns(at_once=1, waiting=2), []

    def work():
        with line.take(), line.take():
            done.append(threading.get_ident())

    with ThreadPoolExecutor(5) as pool, line.take():
        finishing = as_completed([pool.submit(work) for _ in range(5)], timeout=10)
        assert [type(next(finishing).exception()) for _ in range(3)] == [Busy] * 3
        assert done == []
    assert len(done) == 2


def test_nobody_waits_for_ever(monkeypatch):
    monkeypatch.setattr(turns, "WAIT_SECONDS", 0.01)
    with pytest.raises(Busy), Turns(at_once=0, waiting=1).take():
        pass
