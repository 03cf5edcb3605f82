"""docs/analytics.md tells the truth."""

import re
from pathlib import Path
from threading import Event

from replays.analytics import console
from replays.analytics.examples import EXAMPLES
from replays.analytics.logins import owner_connection
from replays.analytics.schema import VIEWS
from replays.analytics.schema.catalogue import fields_of

MANUAL = (Path(__file__).parents[3] / "docs/analytics.md").read_text()
QUERIES = re.findall(r"```sql\n(.*?)\n```", MANUAL, re.DOTALL)


def test_every_query_finds_rows_by_the_login_and_in_the_console(world, analyst_db):
    assert len(QUERIES) >= 10
    for query in QUERIES:
        assert analyst_db.execute(query).fetchall(), query
        assert console.run_query(query, console.ON_SCREEN, Event()).rows, query


def test_the_questions_are_the_consoles_examples():
    assert len(EXAMPLES) == 12
    for question, query in EXAMPLES.items():
        assert f"{question}\n\n```sql\n{query}\n```" in MANUAL


def test_the_dictionary_is_the_databases_own(database):
    for name, view in VIEWS.items():
        fields = fields_of(owner_connection(), name)
        rows = "".join(f"| `{f.name}` | {f.type} | {f.comment} |\n" for f in fields)
        heading = "| Column | Type | Meaning |\n| --- | --- | --- |"
        assert f"### {name}\n\n{view.comment}\n\n{heading}\n{rows}\n" in f"{MANUAL}\n"
