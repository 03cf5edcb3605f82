"""The views as Postgres describes them: what a client such as psql or Metabase is shown."""

from typing import NamedTuple

import psycopg

from . import VIEWS


class Field(NamedTuple):
    name: str
    type: str
    comment: str


def fields_of(database: psycopg.Connection, view: str) -> list[Field]:
    found = database.execute(
        """
        SELECT attname, replace(atttypid::regtype::text, 'timestamp with time zone', 'timestamptz'),
            col_description(attrelid, attnum)
        FROM pg_attribute WHERE attrelid = %s::regclass AND attnum > 0 ORDER BY attnum
        """,
        [f"analytics.{VIEWS[view].name}"],
    )
    return [Field(*row) for row in found]
