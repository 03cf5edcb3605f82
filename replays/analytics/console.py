"""Runs an analyst's query under the console's read-only login, within limits that it cannot lift.

The query becomes a subquery of one statement of ours, on a connection made for it alone. So it
cannot run a second statement, and a setting that it changes comes too late for the statement's
timer and is gone with the connection.
"""

import json
import time
from contextlib import closing
from dataclasses import dataclass, field
from typing import Literal

import psycopg
from django.conf import settings
from psycopg import pq, sql
from sqlparse import lexer, tokens

from . import logins

SECONDS = 20
LONGEST_QUERY = 20_000
LONGEST_CELL = 10_000
LONGEST_MESSAGE = 1000
NUMBERS = {"int2", "int4", "int8", "float4", "float8", "numeric"}

NOT_SET_UP = (
    "The console's read-only login is not set up. Ask the operator to run `piles analyst_login`."
)
ONLY_QUERIES = (
    "The console runs one query that reads, starting with SELECT, WITH, TABLE or VALUES. "
    "For EXPLAIN and the like, use psql."
)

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


@dataclass
class Result:
    columns: list[Heading]
    rows: list[list[str | None]] = field(default_factory=list)
    cut: Literal["rows", "size", "cells"] | None = None
    """The limit that left something out."""
    elapsed_ms: int = 0


def run_query(typed: str, limits: Limits) -> Result:
    query = _without_ending(typed)
    with closing(_connect()) as database:
        started = time.monotonic()
        try:
            result = Result(_describe(database, query))
            _fill(result, database, query, limits)
        except psycopg.errors.QueryCanceled:
            raise QueryError(
                f"The query was stopped after {SECONDS} seconds. Narrow it down, or use psql."
            ) from None
        except psycopg.errors.SyntaxError:  # It is a statement, but not one that can be a subquery.
            raise QueryError(ONLY_QUERIES) from None
        except psycopg.Error as error:
            raise QueryError(_message(error)) from None
    result.elapsed_ms = round((time.monotonic() - started) * 1000)
    return result


def _without_ending(typed: str) -> str:
    """Drops the semicolons and comments after the query, and mends pasted non-breaking spaces."""
    parts = [(kind, " " if text in "\xa0\ufeff" else text) for kind, text in lexer.tokenize(typed)]
    while parts and (parts[-1][0] in tokens.Comment or parts[-1][1].strip() in ("", ";")):
        parts.pop()
    if not parts:
        raise QueryError("Type a query first.")
    return "".join(text for _, text in parts)


def _connect() -> psycopg.Connection:
    """On the private Postgres, makes the login if it is missing or has lost its rights."""
    login = logins.console_login()
    database = _sign_in(login)
    if not database and settings.PRIVATE_POSTGRES:
        logins.provide(logins.owner_connection(), login)
        database = _sign_in(login)
    if not database:
        raise ConsoleUnavailable(NOT_SET_UP)
    database.execute(f"SET statement_timeout = '{SECONDS}s'; BEGIN READ ONLY")
    return database


def _sign_in(login: logins.Login) -> psycopg.Connection | None:
    try:
        database = logins.connect_to_read(user=login.role, password=login.password)
    except psycopg.OperationalError as error:
        if "too many connections" in str(error):
            raise ConsoleUnavailable("The console is busy. Try again in a moment.") from None
        if "FATAL" in str(error) and "the database system is" not in str(error):
            return None
        raise
    if database.execute("SELECT has_schema_privilege('analytics', 'USAGE')").fetchone() == (True,):
        return database
    database.close()
    return None


def _describe(database: psycopg.Connection, query: str) -> list[Heading]:
    """Parses the query alone, so that it cannot close our brackets, and errors point into it."""
    parsed = database.pgconn.prepare(b"", query.encode())
    if parsed.status != pq.ExecStatus.COMMAND_OK:
        error = psycopg.errors.error_from_result(parsed)
        if isinstance(error, psycopg.errors.QueryCanceled):
            raise error
        if "multiple commands" in str(error):
            raise QueryError("The console runs one statement at a time.")
        line = query[: int(error.diag.statement_position or 0)].count("\n") + 1
        raise QueryError(_message(error) + (f" (line {line})" if line > 1 else ""))
    shape = database.pgconn.describe_prepared(b"")
    if not shape.nfields:
        raise QueryError(ONLY_QUERIES)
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


def _heading(name: str, type: str, source: str | None) -> Heading:
    """A column links to the replay by its own name, or by that of the column it was taken from."""
    names = {name.lower(), source or ""}
    if "game_id" in names or (type == "uuid" and not any("dispute" in each for each in names)):
        return Heading(name, False, "game")
    is_event = any(each == "seq" or each.endswith("_seq") for each in names)
    return Heading(name, type in NUMBERS, "event" if is_event else None)


def _fill(result: Result, database: psycopg.Connection, query: str, limits: Limits) -> None:
    names = [f"c{place}" for place in range(len(result.columns))]
    cells = ", ".join(f"left({name}::text, {LONGEST_CELL + 1})" for name in names)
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
    said = error.diag.message_primary or str(error)
    hint = error.diag.message_hint
    return f"{said[:1].upper()}{said[1:LONGEST_MESSAGE]}. {hint or ''}".strip()
