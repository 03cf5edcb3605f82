"""Runs an analyst's query under the console's read-only login, within limits that it cannot lift.

The query becomes a subquery of one statement of ours, on a connection made for it alone. So it
cannot run a second statement, and a setting that it changes comes too late for the statement's
timer and is gone with the connection.
"""

import json
import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event, Thread
from typing import Literal

import psycopg
from django.conf import settings
from psycopg import pq, sql
from psycopg.pq.abc import PGresult

from piles_backend.server.errors import SetupError

from . import logins, sql_text
from .time_format import time_in_sql

SECONDS = 20
NICENESS = 19
POLL_SECONDS = 0.05
BUSY_SECONDS = 0.5
"""How long to wait for a free connection: long enough for a stopped query to give up its own."""
LONGEST_QUERY = 20_000
LONGEST_CELL = 10_000
LONGEST_MESSAGE = 1000
NUMBERS = {"int2", "int4", "int8", "float4", "float8", "numeric"}

NOT_SET_UP = (
    "The console's read-only login is not set up. Ask the operator to run `piles analyst_login`."
)
READ_ONLY = (
    "The console is read-only: it runs one query that reads, starting with SELECT, WITH, TABLE or "
    "VALUES. For EXPLAIN and the like, use psql."
)
NO_RIGHT = "The console is read-only, and reads the analytics tables alone."

# Postgres cuts both the result and any error, so that neither can fill our memory. An error can
# quote a value of any size, and a client has no way to read only the start of one.
_COLLECT = """
DECLARE line text; lines text[]; room bigint := {room}; advice text; result refcursor := 'result';
BEGIN
    FOR line IN EXECUTE {query} LOOP
        lines := array_append(lines, line);
        room := room - length(line);
        EXIT WHEN room < 0;
    END LOOP;
    OPEN result FOR SELECT unnest(lines);
EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS advice = PG_EXCEPTION_HINT;
    RAISE USING ERRCODE = SQLSTATE, MESSAGE = left(SQLERRM, {most}), HINT = left(advice, {most});
END"""


@dataclass(frozen=True)
class Limits:
    rows: int
    characters: int


ON_SCREEN = Limits(rows=1000, characters=2_000_000)
DOWNLOAD = Limits(rows=50_000, characters=20_000_000)


class QueryError(Exception):
    """What is wrong with the query, in words for its author."""


class ConsoleUnavailable(Exception):
    pass


@dataclass
class Heading:
    name: str
    number: bool
    link: Literal["game", "event"] | None
    time: bool = False


@dataclass
class Result:
    columns: list[Heading]
    rows: list[list[str | None]] = field(default_factory=list)
    cut: Literal["rows", "size", "cells"] | None = None
    """The limit that left something out."""
    elapsed_ms: int = 0


def run_query(typed: str, limits: Limits, stop: Event) -> Result:
    """Another thread may set `stop`, which cancels the query and frees its connection."""
    query = sql_text.trimmed(typed)
    if not query:
        raise QueryError("Type a query first.")
    with closing(_connect()) as database, _cancelled_by(stop, database):
        started = time.monotonic()
        try:
            result = Result(_describe(database, query))
            _fill(result, database, query, limits)
        except psycopg.errors.QueryCanceled:
            raise QueryError(
                f"The query was stopped after {SECONDS} seconds. Narrow it down, or use psql."
            ) from None
        # A syntax error here is a statement that parsed alone, but cannot be a subquery.
        except (psycopg.errors.SyntaxError, psycopg.errors.ReadOnlySqlTransaction):
            raise QueryError(READ_ONLY) from None
        except psycopg.errors.InsufficientPrivilege as error:
            raise QueryError(f"{_message(error)} {NO_RIGHT}") from None
        except psycopg.Error as error:
            is_write = sql_text.looks_like_write(query)
            raise QueryError(READ_ONLY if is_write else _message(error)) from None
    result.elapsed_ms = round((time.monotonic() - started) * 1000)
    return result


@contextmanager
def _cancelled_by(stop: Event, database: psycopg.Connection) -> Iterator[None]:
    """Cancels repeatedly, because Postgres ignores a cancel that comes between two statements."""
    finished = Event()

    def watch() -> None:
        while not finished.wait(POLL_SECONDS):
            if stop.is_set():
                with suppress(psycopg.Error):
                    database.cancel_safe(timeout=2)

    watcher = Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()


def _connect() -> psycopg.Connection:
    """On the private Postgres, makes the login if it is missing or has lost its rights."""
    login = logins.console_login()
    database = _sign_in(login)
    if not database and settings.PRIVATE_POSTGRES:
        owner = logins.owner_connection()
        logins.provide(owner, login)
        try:
            logins.wait_for_replica(owner)
        except SetupError as error:
            raise ConsoleUnavailable(error) from None
        database = _sign_in(login)
    if not database:
        raise ConsoleUnavailable(NOT_SET_UP)
    if settings.PRIVATE_POSTGRES and not settings.REPLICA_URL:
        _lower_priority(database.info.backend_pid)
    database.execute(f"SET statement_timeout = '{SECONDS}s'; BEGIN READ ONLY")
    return database


def _lower_priority(backend: int) -> None:
    """The private Postgres shares its cores with live play, and the backend ends with the query."""
    with suppress(OSError):  # It may belong to another user, or the system have no autogroups.
        os.setpriority(os.PRIO_PROCESS, backend, NICENESS)
        # Each backend is a session of its own, and Linux shares the cores between sessions first.
        Path(f"/proc/{backend}/autogroup").write_text(str(NICENESS))


def _sign_in(login: logins.Login) -> psycopg.Connection | None:
    """None if the login is missing, or has lost its rights."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            database = login.connect()
            break
        except psycopg.OperationalError as error:
            if "too many connections" not in str(error):
                if "FATAL" in str(error) and "the database system is" not in str(error):
                    return None
                raise
            if time.monotonic() > deadline:
                raise ConsoleUnavailable("The console is busy. Try again in a moment.") from None
            time.sleep(2 * POLL_SECONDS)
    if database.execute("SELECT has_schema_privilege('analytics', 'USAGE')").fetchone() == (True,):
        return database
    database.close()
    return None


def _describe(database: psycopg.Connection, query: str) -> list[Heading]:
    """Parses the query alone, so that it cannot close our brackets, and errors point into it."""
    parsed = database.pgconn.prepare(b"", query.encode())
    if parsed.status != pq.ExecStatus.COMMAND_OK:
        raise _parse_error(parsed, query)
    shape = database.pgconn.describe_prepared(b"")
    if not shape.nfields:
        raise QueryError(READ_ONLY)
    places = range(shape.nfields)
    sources = database.execute(
        """
        SELECT typname, attname
        FROM unnest(%s::oid[], %s::oid[], %s::int[]) WITH ORDINALITY c (type, view, number, place)
        JOIN pg_type ON pg_type.oid = type
        LEFT JOIN pg_attribute ON attrelid = view AND attnum = number ORDER BY place
        """,
        [list(map(fact, places)) for fact in (shape.ftype, shape.ftable, shape.ftablecol)],
    )
    names = [(shape.fname(place) or b"").decode() for place in places]
    return [_heading(name, *source) for name, source in zip(names, sources, strict=True)]


def _parse_error(parsed: PGresult, query: str) -> Exception:
    def part(name: pq.DiagnosticField) -> str:
        return (parsed.error_field(name) or b"").decode(errors="replace")

    said = part(pq.DiagnosticField.MESSAGE_PRIMARY) or parsed.get_error_message()
    if part(pq.DiagnosticField.SQLSTATE) == psycopg.errors.QueryCanceled.sqlstate:
        return psycopg.errors.QueryCanceled(said)
    if sql_text.looks_like_write(query):
        return QueryError(READ_ONLY)
    if "multiple commands" in said:
        return QueryError("The console is read-only, and runs one statement at a time.")
    message = _sentence(said, part(pq.DiagnosticField.MESSAGE_HINT))
    line = query[: int(part(pq.DiagnosticField.STATEMENT_POSITION) or 0)].count("\n") + 1
    return QueryError(message + (f" (line {line})" if line > 1 else ""))


def _heading(name: str, type: str, source: str | None) -> Heading:
    """A column links to the replay by its own name, or by that of the column it was taken from."""
    names = {name.lower(), source or ""}
    if "game_id" in names or (type == "uuid" and not any("dispute" in each for each in names)):
        return Heading(name, False, "game")
    is_event = any(each == "seq" or each.endswith("_seq") for each in names)
    return Heading(name, type in NUMBERS, "event" if is_event else None, type == "timestamptz")


def _fill(result: Result, database: psycopg.Connection, query: str, limits: Limits) -> None:
    names = [f"c{place}" for place in range(len(result.columns))]
    cells = ", ".join(
        time_in_sql(name) if column.time else f"left({name}::text, {LONGEST_CELL + 1})"
        for name, column in zip(names, result.columns, strict=True)
    )
    bounded = (
        f"SELECT array_to_json(ARRAY[{cells}])::text FROM (\n{query}\n) q ({', '.join(names)}) "
        f"LIMIT {limits.rows + 1}"
    )
    block = sql.SQL(_COLLECT).format(query=bounded, room=limits.characters, most=LONGEST_MESSAGE)
    database.execute(sql.SQL("DO {}").format(block.as_string(database)))
    room = limits.characters
    for (line,) in database.execute("FETCH ALL FROM result"):
        room -= len(line)
        if room < 0 or len(result.rows) == limits.rows:
            result.cut = "size" if room < 0 else "rows"
            return
        row = json.loads(line)
        if any(len(cell or "") > LONGEST_CELL for cell in row):
            result.cut = "cells"
            row = [f"{c[:LONGEST_CELL]}…" if len(c or "") > LONGEST_CELL else c for c in row]
        result.rows.append(row)


def _message(error: psycopg.Error) -> str:
    return _sentence(error.diag.message_primary or str(error), error.diag.message_hint)


def _sentence(said: str, hint: str | None) -> str:
    return f"{said[:1].upper()}{said[1:LONGEST_MESSAGE]}. {hint or ''}".strip()
