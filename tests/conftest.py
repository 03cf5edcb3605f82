"""Real Postgres, Redis and servers.

The log refuses to be emptied and servers commit on their own connections, so nothing is rolled
back between tests. A test makes its own rows in `database`, or asks for an `empty_database`.
"""

import os
import uuid
from contextlib import ExitStack, contextmanager

import psycopg
import pytest
from django.conf import settings
from django.db import connection
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from piles_backend.languages.catalogues import compile_all
from piles_backend.server.services import disconnect, migrate, running_services
from tests.support.servers import Server, run_piles

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None)
hypothesis_settings.load_profile("seeded")

SLOW_FIXTURES = {"database", "blank_folder", "browser", "webdriver"}


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of `scripts/test --quick`")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test is slow if it needs Postgres or a browser, even through another fixture."""
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def english():
    """A request through Django's test client leaves its language active."""
    compile_all()
    translation.deactivate()


def administer(statement):
    url = settings.PRIVATE_POSTGRES.url
    with psycopg.connect(url, dbname="postgres", autocommit=True) as postgres:
        postgres.execute(statement)


def switch_database(name):
    disconnect()
    connection.settings_dict["NAME"] = name
    url = f"{settings.PRIVATE_POSTGRES.url.rpartition('/')[0]}/{name}"
    settings.DATABASE_URL = os.environ["DATABASE_URL"] = url


@contextmanager
def using(name):
    before = connection.settings_dict["NAME"]
    switch_database(name)
    try:
        yield
    finally:
        switch_database(before)


def new_database():
    name = f"test_{uuid.uuid4().hex}"
    administer(f"CREATE DATABASE {name} TEMPLATE migrated")
    return name


@pytest.fixture(scope="session")
def database(django_db_blocker):
    """The migrated database and the Redis that most tests share."""
    with django_db_blocker.unblock(), running_services():
        migrate()
        switch_database("piles")
        administer("CREATE DATABASE migrated TEMPLATE piles")
        os.environ["REDIS_URL"] = settings.REDIS_URL
        yield


@pytest.fixture(scope="module", autouse=True)
def apart_from_the_server(request):
    """A file that does not use `server` gets a database of its own. That server runs on from
    earlier files, and would adopt the file's unfinished games and add events to them."""
    tests = (item for item in request.session.items if item.path == request.path)
    fixtures = {name for test in tests for name in test.fixturenames}
    with ExitStack() as stack:
        if "database" in fixtures and "server" not in fixtures:
            request.getfixturevalue("database")
            stack.enter_context(using(new_database()))
        yield


@pytest.fixture
def empty_database(database):
    """A migrated database for this test alone, used by Django and by the commands it starts."""
    with using(new_database()):
        yield


@pytest.fixture(scope="session")
def server(database):
    """A server on `database`, with no rate limits."""
    running = Server(DATABASE_URL=settings.PRIVATE_POSTGRES.url).start()
    yield running
    running.stop()


@pytest.fixture
def start_server(database):
    """Starts servers on the current database: `start_server(*flags, **variables)`."""
    with ExitStack() as stack:

        def start(*flags, **env):
            started = Server(*flags, **env)
            stack.callback(lambda: print(started.output))
            stack.callback(started.stop)
            return started.start()

        yield start


@pytest.fixture
def piles(database):
    """Runs the command on the current database: `piles(*arguments, **variables)`."""
    return run_piles
