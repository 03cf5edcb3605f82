"""The read-only login cannot write, change role or reach a live game."""

import io
import re

import psycopg
import pytest
from django.conf import settings
from django.core.management import call_command
from psycopg import errors

from games.log.bulk import store_games
from replays.analytics import logins
from replays.analytics.models import PasswordChange
from replays.analytics.schema import VIEWS
from tests.support.servers import run_piles

from .scenes import finished_race, race

FORBIDDEN = (
    "INSERT INTO public.games_event (seq) VALUES (1)",
    "UPDATE analytics.games SET winner = 1",
    "DELETE FROM analytics.games",
    "DROP VIEW analytics.events",
    "CREATE TABLE analytics.mine (n int)",
    "CREATE TABLE public.mine (n int)",
    "CREATE TEMP TABLE mine (n int)",
    "CREATE SCHEMA mine",
    "CREATE FUNCTION pg_temp.peek(text) RETURNS bool LANGUAGE sql AS 'SELECT true'",
    "SELECT lo_create(0)",
    "SELECT lo_from_bytea(0, 'x')",
    "SELECT pg_logical_emit_message(false, 'x', 'x')",
    "SELECT pg_advisory_lock(1)",
    "BEGIN; LOCK analytics.games",
    "SET ROLE piles",
    "SET SESSION AUTHORIZATION piles",
    "ALTER ROLE CURRENT_USER SUPERUSER",
    "ALTER ROLE CURRENT_USER CONNECTION LIMIT -1",
    "ALTER ROLE piles PASSWORD 'x'",
    "CREATE ROLE another",
    "SELECT * FROM pg_authid",
    "SELECT pg_read_file('PG_VERSION')",
)


def test_it_cannot_write_or_change_role_even_with_read_only_switched_off(analyst_db):
    analyst_db.execute("SET default_transaction_read_only = off")
    for statement in FORBIDDEN:
        with pytest.raises(errors.InsufficientPrivilege):
            analyst_db.execute(statement)
            pytest.fail(f"allowed: {statement}")
        analyst_db.rollback()


def test_it_can_read_the_views_and_nothing_else(analyst_db):
    readable = analyst_db.execute("""
        SELECT nspname || '.' || relname AS name
        FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
        WHERE nspname NOT IN ('pg_catalog', 'information_schema') AND relkind IN ('r', 'v')
        AND has_any_column_privilege(pg_class.oid, 'SELECT')
    """)
    assert {row["name"] for row in readable} == {f"analytics.{view}" for view in VIEWS}
    logins.owner_connection().execute("ANALYZE games_event")
    assert not analyst_db.execute("SELECT FROM pg_stats WHERE schemaname = 'public'").rowcount


@pytest.mark.parametrize("view", VIEWS)
def test_no_view_has_a_live_game(world, analyst_db, view):
    query = f"SELECT FROM {view} WHERE game_id = %s"
    assert not analyst_db.execute(query, [world.live.game]).rowcount
    assert analyst_db.execute(query, [world.overruled.game]).rowcount


def test_a_failing_cast_prints_nothing_of_a_live_game(empty_database, analyst_db):
    live = race()
    store_games([live.steps, finished_race().steps])
    analyst_db.execute("SET enable_nestloop = off")  # So that a table may be read before its join.
    secrets = "|".join([live.game, *live.players])
    for view in VIEWS.values():
        for column in view.columns:
            text = f'"{column.name}"::text'
            leak = f"(CASE WHEN {text} ~ '{secrets}' THEN {text} END)::int = 1"
            assert not analyst_db.execute(f"SELECT FROM {view.name} WHERE {leak}").rowcount


def test_a_plans_row_counts_do_not_tell_a_right_guess_from_a_wrong_one(empty_database, analyst_db):
    live = race()
    store_games([live.steps, finished_race().steps])
    wrong = "00000000-0000-4000-8000-000000000000"

    def counts(view, game):
        query = f"EXPLAIN ANALYZE SELECT * FROM {view} WHERE game_id = '{game}'"
        plan = str(analyst_db.execute(query).fetchall())
        return re.findall(r"rows=\d+ loops=\d+|Removed by [\w ]+: \d+|never executed", plan)

    for scans in ("on", "off"):
        analyst_db.execute(f"SET enable_seqscan = {scans}")
        for view in VIEWS:
            assert counts(view, live.game) == counts(view, wrong)


def test_the_command_undoes_tampering_and_can_change_the_password(empty_database, piles):
    url = piles("analyst_login").stdout.strip()
    with psycopg.connect(url, autocommit=True) as tampered:
        tampered.execute("SET default_transaction_read_only = off")
        tampered.execute("ALTER ROLE CURRENT_USER SET search_path = 'nowhere'")
        tampered.execute("ALTER ROLE CURRENT_USER PASSWORD 'mine'")
        assert piles("analyst_login").stdout.strip() == url
        tampered.execute("SELECT 1")  # The password is the same, so sessions go on.
    mended = psycopg.connect(url)
    assert mended.execute("SELECT count(*) FROM events").fetchone() == (0,)

    psycopg.connect(piles("analyst_login", "--new-password").stdout.strip()).close()
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(url)
    with pytest.raises(errors.AdminShutdown):
        mended.execute("SELECT count(*) FROM events")


@pytest.mark.parametrize("flags", [[], ["--sql"]])
def test_a_new_secret_key_ends_open_sessions_too(empty_database, settings, flags):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(settings.PRIVATE_POSTGRES, "admit_over_tcp", lambda role: None)
        call_command("analyst_login", stdout=io.StringIO())
        session = logins.analyst_login().connect()
        settings.SECRET_KEY = "another"
        call_command("analyst_login", *flags, stdout=(printed := io.StringIO()))
    if flags:
        logins.owner_connection().execute(printed.getvalue())
    with pytest.raises(errors.AdminShutdown):
        session.execute("SELECT 1")


def test_a_new_password_after_a_restore_is_not_one_that_was_revoked(empty_database):
    logins.change_password()
    revoked = logins.analyst_login().password
    PasswordChange.objects.all().delete()  # As restoring an earlier backup does.
    logins.change_password()
    assert logins.analyst_login().password != revoked


def test_an_owner_who_cannot_make_roles_is_told_what_to_run(empty_database, piles):
    superuser, name = logins.owner_connection(), logins.reading_address()["dbname"]
    superuser.execute(f"CREATE ROLE {name} LOGIN PASSWORD 'owner'")
    superuser.execute(f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO {name}")
    url = settings.DATABASE_URL.replace("piles@", f"{name}:owner@")

    refused = piles("analyst_login", DATABASE_URL=url)
    assert refused.returncode == 1
    assert "piles analyst_login --sql" in refused.stderr

    script = piles("analyst_login", "--sql", DATABASE_URL=url).stdout
    superuser.execute(script)
    with psycopg.connect(script.split()[-1]) as analyst:
        assert analyst.execute("SELECT count(*) FROM games").fetchone() == (0,)


def test_the_private_postgres_admits_the_login_on_loopback_and_nobody_else(tmp_path):
    script = """
import io, psycopg
from django.core.management import call_command
call_command("analyst_login", stdout=(printed := io.StringIO()))
print(url := printed.getvalue().strip())
print(psycopg.connect(url).execute("SELECT count(*) FROM games").fetchone())
for change in ({"password": "wrong"}, {"user": "piles"}, {"dbname": "postgres"}):
    try:
        psycopg.connect(url, **change)
    except psycopg.OperationalError:
        print("refused")
"""
    done = run_piles("shell", "-v0", "-c", script, PILES_DATA_DIR=tmp_path, DATABASE_URL=None)
    assert done.returncode == 0, done.stderr
    url, *rest = done.stdout.split()
    assert re.fullmatch(r"postgresql://piles_analyst:\w{40}@127\.0\.0\.1:\d+/piles", url)
    assert rest == ["(0,)", "refused", "refused", "refused"]


def test_a_replica_takes_the_primarys_place_in_the_url(database, settings):
    settings.REPLICA_URL = "postgresql://owner:secret@replica.invalid:6432/piles?sslmode=require"
    login = logins.analyst_login()
    place = "replica.invalid:6432/piles?sslmode=require"
    assert login.url() == f"postgresql://piles_analyst:{login.password}@{place}"
