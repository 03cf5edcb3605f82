import ipaddress
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.conftest import administer, using
from tests.faults.players import Crowd
from tests.support.servers import Server


@pytest.fixture(scope="module")
def crowd():
    with Crowd() as running:
        yield running


@pytest.fixture(scope="package")
def shared_pair(database):
    """Their database is apart from the usual one, since some of its logs get damaged."""
    administer("CREATE DATABASE limited TEMPLATE migrated")
    variables = {
        "PILES_RATE_LIMITS": "on",
        "PILES_TRUSTED_PROXIES": "127.0.0.1",
        "PILES_METRICS_TOKEN": "for-prometheus",
    }
    with using("limited"):
        servers = [Server(**variables), Server(**variables)]
    with ThreadPoolExecutor() as pool:
        try:
            yield list(pool.map(Server.start, servers))
        finally:
            list(pool.map(Server.stop, servers))


@pytest.fixture
def pair(shared_pair):
    """Two servers with their limits on, which take the test for their proxy."""
    before = {server: len(server.output) for server in shared_pair}
    with using("limited"):
        yield shared_pair
    logged = "".join(server.output[start:] for server, start in before.items())
    print(logged)
    assert "A socket failed" not in logged
    assert "A frame could not be handled" not in logged


@pytest.fixture
def address():
    """Makes the header by which a proxy names a new client. Nothing is sent to that address."""

    def forwarded():
        client = ipaddress.ip_address("2001:db8::1") + (secrets.randbits(32) << 64)
        return {"X-Forwarded-For": str(client)}

    return forwarded
