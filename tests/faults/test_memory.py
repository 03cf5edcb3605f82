"""A worker seldom makes a full garbage collection, so what has lived long must hold no cycle."""

import json
import os
import signal

from tests.faults import raw
from tests.support.client import start_game
from tests.support.servers import wait_until

CENSUS = """
import collections, gc, json, os, signal

def count(*_):
    kinds = collections.Counter(type(each).__name__ for each in gc.get_objects())
    if kinds["Pump"]:  # This is the live process.
        with open(__file__ + ".new", "w") as file:
            json.dump(kinds, file)
        os.replace(file.name, os.path.join(os.path.dirname(__file__), "census.json"))

gc.disable()
signal.signal(signal.SIGUSR1, count)
"""

PARTS = {"TableConsumer", "SocketListener", "PicowsWire", "WebSocketProtocol", "WSProtocol", "Hold"}


def test_closed_sockets_are_freed_without_the_collector(start_server, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(CENSUS)
    server = start_server(PYTHONPATH=tmp_path)

    def alive():
        census = tmp_path / "census.json"
        census.unlink(missing_ok=True)
        os.killpg(server.process.pid, signal.SIGUSR1)
        wait_until(lambda: server.is_healthy() and census.exists())
        return PARTS & json.loads(census.read_text()).keys()

    game, accounts, (ada, replaced) = start_game(server)
    bob = accounts[1].connect(game)
    ada.act("pick_up", pile=0)
    assert alive() == PARTS

    raw.open_socket(server, game).close()
    for socket in (ada, replaced, bob):
        socket.close()

    wait_until(lambda: not alive(), timeout=30)
