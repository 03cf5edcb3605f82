import csv
import io
from contextlib import ExitStack

import pytest

from replays.analytics import console, logins
from tests.support.disputes import Person


@pytest.fixture
def ask(analyst):
    def ask(sql, path=""):
        return analyst.post(f"/api/analytics/query/{path}", {"sql": sql}, "application/json")

    return ask


def test_it_runs_under_a_read_only_login_with_no_set_up(empty_database, ask):
    sql = "SELECT current_user, current_setting('transaction_read_only'), count(*) FROM games"
    assert ask(sql).json()["rows"] == [[logins.console_login().role, "on", "0"]]


def test_it_mends_rights_that_a_restore_has_lost(empty_database, ask):
    ask("SELECT 1")
    logins.owner_connection().execute(f"DROP OWNED BY {logins.console_login().role}")
    assert ask("SELECT count(*) FROM games").json()["rows"] == [["0"]]


def test_on_the_operators_own_postgres_it_names_the_command(empty_database, ask, settings):
    settings.PRIVATE_POSTGRES, private = None, settings.PRIVATE_POSTGRES
    detail = ask("SELECT 1").json()["detail"]
    settings.PRIVATE_POSTGRES = private
    assert "piles analyst_login" in detail


def test_it_is_out_of_reach_of_the_analysts_login(empty_database, ask, analyst_db):
    analyst_db.execute("SET default_transaction_read_only = off")
    analyst_db.execute("ALTER ROLE CURRENT_USER SET statement_timeout = 1")
    analyst_db.execute("ALTER ROLE CURRENT_USER PASSWORD 'mine'")
    assert ask("SELECT 1 FROM pg_sleep(0.02)").json()["rows"] == [["1"]]


@pytest.mark.parametrize(
    ("sql", "value"),
    [
        ("select 1;", "1"),
        ("\ufeffSELECT\xa01 ;; -- done\r\n/* really */\r\n", "1"),
        ("SELECT '; -- 100%s \xa0é'", "; -- 100%s \xa0é"),
        ("SELECT $$;$$ -- a comment", ";"),
        ("WITH a AS (VALUES (7)) TABLE a", "7"),
        ("SELECT NULL", None),
        ("select 5 # 3", "6"),
        ("select 5 # 3; /* a /* nested */ comment; */", "6"),
        ("SELECT 'a\\' ; -- it's done", "a\\"),
        ("SELECT E'a\\'; --' ;", "a'; --"),
        ("SELECT $a$ $$ -- $a$ AS b$c$;", " $$ -- "),
    ],
)
def test_queries_as_people_type_them(ask, sql, value):
    assert ask(sql).json()["rows"] == [[value]]


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("SET statement_timeout = 0", "one query that reads"),
        ("SET statement_timeout = 0; SELECT 1", "one statement at a time"),
        ("SELECT 1) q (c0); COMMIT; SELECT * FROM (SELECT 1", "Syntax error"),
        ("ALTER ROLE CURRENT_USER PASSWORD 'x'", "one query that reads"),
        ("EXPLAIN SELECT 1", "one query that reads"),
        ("DELETE FROM games RETURNING 1", "one query that reads"),
        ("COPY (SELECT 1) TO STDOUT", "one query that reads"),
        ("SELECT set_config('role', 'piles', false)", "Permission denied"),
        ("SELECT * FROM public.authtoken_token", "Permission denied"),
        ("SELECT winer FROM games", 'Perhaps you meant to reference the column "games.winner"'),
        ("SELECT 1,\n2,\nFROM games", "(line 3)"),
        ("SELECT 1 / 0", "Division by zero"),
        ("SELECT 1 /* never closed", "Unterminated"),
        ("SELECT 'delete from', \"into\" FROM games -- into", '"into" does not exist'),
        ("-- nothing", "Type a query"),
    ],
)
def test_refusals_say_why(ask, sql, message):
    answer = ask(sql)
    assert answer.status_code == 400
    assert message in answer.json()["detail"]


@pytest.mark.parametrize(
    "sql",
    [
        "INSERT INTO events (seq) VALUES (1)",
        "/* fix */ update analytics.seats set won = true",
        "UPDATE no_such_table SET a = 1",
        "DELETE FROM events",
        "DELETE FROM public.games_event",
        "WITH gone AS (DELETE FROM games RETURNING 1) SELECT * FROM gone",
        "WITH a AS (SELECT 1) UPDATE events SET seq = 1",
        "SELECT * INTO mine FROM games",
        "SELECT * FROM games FOR UPDATE",
        "CREATE TABLE mine AS SELECT nothing",
        "DROP VIEW games; DROP VIEW seats",
        "TRUNCATE games",
        "SELECT lo_create(0)",
        "DO $$ BEGIN DELETE FROM games; END $$",
    ],
)
def test_every_write_is_told_that_the_console_is_read_only(ask, sql):
    assert "The console is read-only" in ask(sql).json()["detail"]


def test_the_time_limit_cannot_be_lifted(ask, monkeypatch):
    monkeypatch.setattr(console, "SECONDS", 0.2)
    answer = ask("SELECT set_config('statement_timeout', '0', false), pg_sleep(30)")
    assert "stopped after 0.2 seconds" in answer.json()["detail"]


def test_limits_of_rows_cells_and_size(ask):
    exact = ask("SELECT generate_series(1, 1000)").json()
    assert (len(exact["rows"]), exact["cut"]) == (1000, None)
    many = ask("SELECT generate_series(1, 2000000000)").json()
    assert (len(many["rows"]), many["cut"]) == (1000, "rows")
    long = ask("SELECT repeat('x', 5000000)").json()
    assert (len(long["rows"][0][0]), long["cut"]) == (console.LONGEST_CELL + 1, "cells")
    large = ask("SELECT repeat('x', 9000) FROM generate_series(1, 1000)")
    assert large.json()["cut"] == "size"
    assert len(large.content) < 1.01 * console.ON_SCREEN.characters


def test_only_a_few_queries_run_at_once(empty_database, ask):
    login = logins.console_login()
    logins.provide(logins.owner_connection(), login)
    with ExitStack() as stack:
        for _ in range(login.connections):
            stack.enter_context(login.connect())
        assert "busy" in ask("SELECT 1").json()["detail"]


def test_games_and_events_link_even_when_renamed(ask):
    sql = "SELECT game_id AS g, seq AS opened, call_seq, dispute_id, seat FROM disputes"
    links = [column["link"] for column in ask(sql).json()["columns"]]
    assert links == ["game", "event", "event", None, None]


def test_csv_keeps_text_from_becoming_a_formula(ask):
    answer = ask("""SELECT '=1+1' AS "@a", ' -x', -2, E'é,"\\n', NULL, '+1'""", "csv/")
    heading, row = csv.reader(io.StringIO(answer.content.decode("utf-8-sig")))
    assert heading[0] == "'@a"
    assert row == ["'=1+1", "' -x", "-2", 'é,"\n', "", "'+1"]


def test_a_csv_that_is_cut_short_says_so(ask):
    answer = ask("SELECT generate_series(1, 60000)", "csv/")
    assert answer.headers["Result-Cut"] == "rows"
    assert "incomplete" in answer.headers["Content-Disposition"]
    assert answer.content.count(b"\n") == console.DOWNLOAD.rows + 1


@pytest.mark.parametrize("role", [None, "moderator"])
def test_all_of_it_is_for_analysts_alone(database, role):
    client = Person(None, "Not", role).client
    for path in ("/analytics/", "/analytics/console/", "/api/analytics/events/"):
        assert client.get(path).status_code == 403
    for path in ("/api/analytics/query/", "/api/analytics/query/csv/"):
        assert client.post(path, {"sql": "SELECT 1"}, "application/json").status_code == 403
    client.logout()
    assert client.get("/analytics/").url.startswith("/account/sign-in/")
    assert client.get("/api/analytics/events/").status_code == 401


def test_postgres_shortens_a_huge_error_before_sending_it(ask, monkeypatch):
    received, message = [], console._message
    monkeypatch.setattr(console, "_message", lambda e: received.append(str(e)) or message(e))
    detail = ask("SELECT repeat('x', 5000000)::int").json()["detail"]
    assert detail.startswith("Invalid input syntax for type integer")
    assert len(received[0]) < 2 * console.LONGEST_MESSAGE


def test_quotes_of_every_sort_reach_postgres_as_typed(ask):
    sql = r"""SELECT $$it's$$, '\n {a} %s', E'\\', '"', NULL, 'é'"""
    assert ask(sql).json()["rows"] == [["it's", r"\n {a} %s", "\\", '"', None, "é"]]
