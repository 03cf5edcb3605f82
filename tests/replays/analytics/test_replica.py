"""Analytics on an operator's own Postgres: an owner who is no superuser, a URL full of libpq
parameters, and a physical replica."""

import io
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from importlib.resources import files
from pathlib import Path

import duckdb
import psycopg
import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import override_settings

from games.log.bulk import store_games
from piles_backend.server.database.settings import database_settings
from piles_backend.server.errors import SetupError
from piles_backend.server.private.cluster import program_for
from piles_backend.server.private.postgres import PrivatePostgres
from piles_backend.server.services import disconnect, migrate
from replays.analytics import logins
from replays.analytics.schema import VIEWS
from tests.support.disputes import Person

from .scenes import finished_race

PARAMETERS = (
    "connect_timeout=10&application_name=mine&target_session_attrs=read-write&keepalives_idle=30"
    "&client_encoding=latin1&options=-c%20search_path%3Dpublic%20-c%20role%3Downer"
)


def administer(server, *statements):
    with psycopg.connect(server.url, autocommit=True) as superuser:
        for statement in statements:
            superuser.execute(statement)


def make_standby(primary, standby):
    with (primary.cluster / "pg_hba.conf").open("a") as rules:
        rules.write("local replication piles trust\n")
    administer(primary, "SELECT pg_reload_conf()")
    program = program_for(primary.cluster, primary.data_folder).path.with_name("pg_basebackup")
    flags = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync"]
    subprocess.run([program, "-d", primary.url, "-D", standby.cluster, *flags], check=True)


@pytest.fixture(scope="module")
def replica(database):
    """Points Django at a new primary, and analytics at its replica."""
    with ExitStack() as stack:
        folders = [Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(2)]
        for folder in folders:
            folder.chmod(0o711)  # Under root, Postgres runs as another user.
        primary, standby = map(PrivatePostgres, folders)
        stack.enter_context(primary.in_use())
        administer(
            primary,
            "CREATE ROLE owner LOGIN CREATEROLE PASSWORD 'key'",
            "ALTER DATABASE piles OWNER TO owner",
        )
        make_standby(primary, standby)
        stack.enter_context(standby.in_use())

        url = f"{primary.url.replace('piles@', 'owner:key@')}?{PARAMETERS}"
        variables = {"DATABASE_URL": url, "REPLICA_URL": standby.url.replace("piles@", "")}
        stack.enter_context(override_settings(PRIVATE_POSTGRES=None, **variables))
        disconnect()
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        for name, value in database_settings(url).items():
            patch.setitem(connection.settings_dict, name, value)
        stack.callback(disconnect)
        migrate()
        store_games([finished_race().steps])
        analyst_login()
        yield standby


def analyst_login(*flags):
    call_command("analyst_login", *flags, stdout=(printed := io.StringIO()))
    return printed.getvalue().strip()


@contextmanager
def paused(replica):
    administer(replica, "SELECT pg_wal_replay_pause()")
    try:
        yield
    finally:
        administer(replica, "SELECT pg_wal_replay_resume()")
        logins.wait_for_replica(logins.owner_connection())


def test_every_reader_uses_the_replica(replica, tmp_path):
    client, url = Person(None, "Ana", "analyst").client, analyst_login()

    def games_seen():
        query = {"sql": "SELECT count(*) FROM games"}
        console = client.post("/api/analytics/query/", query, "application/json").json()
        events = client.get("/api/analytics/events/?kind=game_created").json()
        call_command("export", "--table=games", output=tmp_path / "games.csv")
        with psycopg.connect(url) as session:
            return {
                "dashboard": int(client.get("/analytics/").context["stats"]["Games"]),
                "console": int(console["rows"][0][0]),
                "api": len(events["results"]),
                "export": len((tmp_path / "games.csv").read_text().splitlines()) - 1,
                "url": session.execute(query["sql"]).fetchone()[0],
            }

    with paused(replica):
        store_games([finished_race().steps])
        assert set(games_seen().values()) == {1}
    assert set(games_seen().values()) == {2}


def test_a_bookmark_loses_nothing_to_a_replica_that_is_behind(replica, tmp_path):
    def export(name):
        call_command("export", output=tmp_path / name, bookmark=tmp_path / "bookmark")
        return (tmp_path / name).read_text()

    with paused(replica):
        store_games([(late := finished_race()).steps])
        assert late.game not in export("first.jsonl")
    assert len(export("second.jsonl").splitlines()) == len(late.steps)


def test_a_new_password_ends_sessions_on_both_servers(replica, settings):
    old = analyst_login()
    with override_settings(REPLICA_URL=""):
        sessions = [psycopg.connect(old), logins.analyst_login().connect()]
    psycopg.connect(analyst_login("--new-password")).close()
    for session in sessions:
        with pytest.raises(psycopg.errors.AdminShutdown):
            session.execute("SELECT 1")
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(old)


def test_a_replica_that_is_behind_or_away_is_reported_and_the_next_run_finishes(
    replica, monkeypatch
):
    session = psycopg.connect(analyst_login(), autocommit=True)
    with paused(replica), monkeypatch.context() as patch:
        patch.setattr(logins, "REPLICA_WAIT_SECONDS", 0)
        with pytest.raises(SetupError, match="behind"):
            analyst_login("--new-password")
    away = replica.url.replace(f":{replica.port}/", f":{replica.port + 1}/")
    with override_settings(REPLICA_URL=away), pytest.raises(CommandError, match="may go on"):
        analyst_login()
    session.execute("SELECT 1")
    analyst_login()
    with pytest.raises(psycopg.errors.AdminShutdown):
        session.execute("SELECT 1")


@pytest.mark.parametrize("server", ["replica", "primary"])
def test_duckdb_attaches_as_the_manual_shows(replica, settings, server):
    if server == "primary":
        settings.REPLICA_URL = ""
    url = analyst_login()
    # Loaded from a package, so that DuckDB downloads nothing. It checks its makers' signature.
    package = Path(str(files("duckdb_extension_postgres_scanner")))
    [extension] = package.rglob("*.duckdb_extension")
    duck = duckdb.connect(config={"autoinstall_known_extensions": False})
    with duck, psycopg.connect(url) as postgres:
        duck.load_extension(str(extension))
        duck.sql(f"ATTACH '{url}' AS piles (TYPE postgres, READ_ONLY)")
        kinds = "SELECT kind, count(*) FROM piles.analytics.events GROUP BY kind"
        assert dict(duck.sql(kinds).fetchall()) == dict(postgres.execute(kinds).fetchall()) != {}
        for view in VIEWS:
            rows = f"SELECT * FROM piles.analytics.{view}"
            assert len(duck.sql(rows).fetchall()) == postgres.execute(rows).rowcount
