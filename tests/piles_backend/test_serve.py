import os
import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from games.log import history
from games.log.derive import worker_of
from piles_backend.server.private.postgres import PrivatePostgres
from piles_backend.server.private.redis import PrivateRedis
from tests.support.client import seat_players
from tests.support.servers import is_listening, run_piles, wait_until


def test_a_private_server_outlives_kills_and_stops_all_it_started(
    data_folder, private, start_server
):
    services = PrivatePostgres(data_folder), PrivateRedis(data_folder)
    server = start_server(**private)
    assert f"ready at {server.url}/" in server.output
    assert "--host 0.0.0.0" in server.output

    server.kill()
    server.start()
    for service in services:
        os.kill(service.pid, signal.SIGKILL)
        wait_until(lambda name=service.name: f"{name} died, and was started again" in server.output)
    wait_until(server.is_healthy)

    assert server.stop() == 0
    assert not any(service.is_running() for service in services)
    assert "Traceback" not in server.output


def test_commands_that_start_together_share_one_migration(private):
    count = "shell", "-v0", "-c", "print(Player.objects.count())"
    with ThreadPoolExecutor() as threads:
        done = list(threads.map(lambda _: run_piles(*count, **private), range(2)))
    assert [(each.stdout, each.stderr) for each in done] == [("0\n", "")] * 2


def test_a_table_stays_on_one_worker_which_is_replaced_and_ends_with_its_parent(start_server):
    def workers_of_a_new_table():
        game, accounts = seat_players(server, 3)
        sockets = [account.connect(game) for account in accounts]
        found = {worker_of(seat.socket) for seat in history.head(game).state.people()}
        assert len(found) == 1
        for socket in sockets:
            socket.close()
        return found

    server, workers = start_server("--workers", 2), set()
    wait_until(lambda: workers.update(workers_of_a_new_table()) or len(workers) == 2)

    for pid in server.pids(generation=2):
        os.kill(pid, signal.SIGKILL)
    wait_until(lambda: server.output.count("is started again") == 4 and server.is_healthy())
    assert workers_of_a_new_table().isdisjoint(workers)

    server.process.kill()
    assert wait_until(lambda: not is_listening(server.port))


def test_a_busy_port_is_explained(server, piles):
    done = piles("serve", "--port", server.port)
    assert done.returncode == 1
    assert f"Port {server.port} is already in use" in done.stderr


@pytest.mark.parametrize("host", ["localhost:1234", "127.0.0.1"])
def test_this_computer_s_names_are_accepted(server, host):
    assert httpx.get(f"{server.url}/healthz", headers={"Host": host}).status_code == 200


def test_other_names_are_refused_with_advice(server):
    response = httpx.get(f"{server.url}/healthz", headers={"Host": "elsewhere.example"})
    assert response.status_code == 400
    assert "PILES_PUBLIC_ORIGIN" in response.text


def test_workers_that_cannot_start_end_the_command(piles, tmp_path):
    (tmp_path / "static").write_text("a file where the folder should be")
    done = piles("serve", "--port", 0, "--workers", 2, PILES_DATA_DIR=tmp_path)
    assert done.returncode == 1
    assert "A worker could not start" in done.stderr
