import os
import signal
import stat
import sys

import psycopg
import pytest
import redis

from piles_backend.server.errors import SetupError
from piles_backend.server.private.postgres import PrivatePostgres
from piles_backend.server.private.redis import PrivateRedis
from tests.support.servers import wait_until


def ask(url, query, **options):
    with psycopg.connect(url, autocommit=True, **options) as connection:
        cursor = connection.execute(query)
        return cursor.fetchone()[0] if cursor.description else None


def test_the_first_user_starts_a_server_and_the_last_stops_it(data_folder):
    first, second = PrivateRedis(data_folder).in_use(), PrivateRedis(data_folder).in_use()
    server = PrivateRedis(data_folder)
    first.__enter__()
    started = server.pid
    with second:
        first.__exit__(None, None, None)
        assert redis.Redis.from_url(server.url).info()["process_id"] == started
    assert not server.is_running()


def test_postgres_is_durable_and_closed_to_others(data_folder):
    postgres = PrivatePostgres(data_folder)
    with postgres.in_use():
        names = ("fsync", "synchronous_commit", "server_encoding", "listen_addresses")
        assert [ask(postgres.url, f"SHOW {name}") for name in names] == ["on", "on", "UTF8", ""]
        assert ask(postgres.url, "SELECT upper('zoë')") == "ZOË"
        assert stat.S_IMODE(postgres.socket_folder.stat().st_mode) == 0o700


def test_redis_is_closed_to_others(data_folder):
    server = PrivateRedis(data_folder)
    with server.in_use():
        assert redis.Redis.from_url(server.url).config_get("port") == {"port": "0"}
        assert stat.S_IMODE(server.socket_folder.stat().st_mode) == 0o700


def test_a_path_too_long_for_a_socket_works(data_folder):
    deep = data_folder.rename(data_folder.with_name("long, " * 30))
    postgres, cache = PrivatePostgres(deep), PrivateRedis(deep)
    with postgres.in_use(), cache.in_use():
        assert ask(postgres.url, "SELECT 1") == 1
        assert redis.Redis.from_url(cache.url).ping()
    assert not postgres.socket_folder.exists()
    deep.rename(data_folder)


def test_a_killed_postgres_comes_back_with_its_rows(data_folder):
    postgres = PrivatePostgres(data_folder)
    with postgres.in_use():
        ask(postgres.url, "CREATE TABLE kept AS SELECT 7 AS number")
        os.kill(postgres.pid, signal.SIGKILL)
        wait_until(postgres.revive)
        assert ask(postgres.url, "SELECT number FROM kept") == 7


def test_only_an_admitted_role_with_its_password_can_use_tcp(data_folder):
    postgres = PrivatePostgres(data_folder)
    with postgres.in_use():
        ask(postgres.url, "CREATE ROLE reader LOGIN PASSWORD 'right'")
        url = f"postgresql://127.0.0.1:{postgres.admit_over_tcp('reader')}/piles"
    with PrivatePostgres(data_folder).in_use():
        assert ask(url, "SELECT current_user", user="reader", password="right") == "reader"
        with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
            ask(url, "SELECT 1", user="reader", password="wrong")
        with pytest.raises(psycopg.OperationalError, match=r"no pg_hba\.conf entry"):
            ask(url, "SELECT 1", user="piles")


def test_a_server_that_cannot_start_says_why(data_folder):
    postgres = PrivatePostgres(data_folder)
    (postgres.cluster / "postgresql.auto.conf").write_text("no_such_setting = 1\n")
    with pytest.raises(SetupError, match="no_such_setting"), postgres.in_use():
        pass


def test_another_major_version_gets_steps_and_no_new_database(data_folder):
    postgres = PrivatePostgres(data_folder)
    (postgres.cluster / "PG_VERSION").write_text("13\n")
    with pytest.raises(SetupError, match=r"(?s)postgresql-13.*piles backup"), postgres.in_use():
        pass
    assert (postgres.cluster / "PG_VERSION").read_text() == "13\n"


def test_on_macos_an_existing_database_is_told_to_write_through(data_folder, monkeypatch):
    postgres, commands = PrivatePostgres(data_folder), []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(postgres, "_spawn", lambda command, **_: commands.append(command))
    with pytest.raises(SetupError, match="did not start"), postgres.in_use():
        pass
    assert "--wal_sync_method=fsync_writethrough" in commands[0]
