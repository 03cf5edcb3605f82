"""What `benchmarks.outages` measures, with the fault tests' own scenarios and checks."""

import time
from concurrent.futures import ThreadPoolExecutor

from tests.faults import scenarios
from tests.faults.cluster import running_cluster
from tests.faults.players import Crowd, resting
from tests.faults.tables import Tables, store_game
from tests.support.client import Account
from tests.support.servers import wait_until


def measure(seconds, clients):
    """Yields a name, the time to a 503, and the times until play, sockets and the API are back."""
    with Crowd() as crowd, running_cluster(crowd) as cluster:
        with Tables(crowd, cluster.servers) as tables:
            for _ in range(5):
                tables.open(seats=4, pause=0.1)
            for outage in scenarios.OUTAGES:
                newcomer = Newcomer(cluster, tables)
                with outage(cluster):
                    refusal = newcomer.keep_asking(seconds)
                yield outage.__name__, refusal, *newcomer.time_return()
            for outage in scenarios.servers_killed, scenarios.power_cut:
                newcomer = Newcomer(cluster, tables)
                with outage(cluster):
                    time.sleep(seconds)
                yield outage.__name__, None, *newcomer.time_return()
            for blip in *scenarios.BLIPS, scenarios.kill_first_server:
                newcomer = Newcomer(cluster, tables)
                blip(cluster)
                yield blip.__name__, None, *newcomer.time_return()
            tables.check()

        cluster.mend()
        with Tables(crowd, cluster.servers) as tables:
            for _ in range(clients // 8):
                tables.open(seats=8, habit=resting, pause=1, watched=False)
            tables.wait_for_quiet()
            newcomer = Newcomer(cluster, tables)
            with scenarios.servers_killed(cluster):
                tables.press_while_away()
            yield f"{clients} clients reconnect", None, *newcomer.time_return(tables.wait_for_quiet)
            tables.check()


class Newcomer:
    """Someone whose game is not yet loaded, and who has to be looked up."""

    def __init__(self, cluster, tables):
        self._tables = tables
        tables.wait_for_play()
        self._game, (token, _) = store_game()
        self._account = Account(cluster.servers[-1], token=token)
        wait_until(self._gets_an_answer)

    def keep_asking(self, seconds):
        """Returns the longest wait for a 503."""
        until, waits = time.monotonic() + seconds, []
        while (began := time.monotonic()) < until:
            assert self._join().status_code == 503
            waits.append(time.monotonic() - began)
            time.sleep(0.2)
        return max(waits)

    def time_return(self, play=None):
        began = time.monotonic()

        def timed(wait):
            wait()
            return time.monotonic() - began

        waits = [
            play or self._tables.wait_for_play,
            lambda: wait_until(self._gets_a_snapshot),
            lambda: wait_until(self._gets_an_answer),
        ]
        with ThreadPoolExecutor(len(waits)) as pool:
            return list(pool.map(timed, waits))

    def _join(self):
        return self._account.post(f"/api/games/{self._tables.players[0].game}/join/")

    def _gets_an_answer(self):
        return self._join().json().get("code") == "already_started"

    def _gets_a_snapshot(self):
        with self._account.connect(self._game) as socket:
            return socket.view or time.sleep(0.1)
