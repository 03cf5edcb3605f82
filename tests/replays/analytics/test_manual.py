"""docs/analytics.md and the console's worked examples tell the truth."""

import re
from pathlib import Path
from threading import Event

from replays.analytics import console
from replays.analytics.examples import EXAMPLES
from replays.analytics.schema import VIEWS

MANUAL = (Path(__file__).parents[3] / "docs/analytics.md").read_text()
QUERIES = re.findall(r"```sql\n(.*?)\n```", MANUAL, re.DOTALL)


def test_every_query_finds_rows_by_the_login_and_in_the_console(world, analyst_db):
    assert QUERIES
    assert len(EXAMPLES) == 12
    for query in (*QUERIES, *EXAMPLES.values()):
        assert analyst_db.execute(query).fetchall(), query
        assert console.run_query(query, console.ON_SCREEN, Event()).rows, query


def test_the_manual_lists_every_view():
    table = re.search(r"^\| view \|.*?\n\n", MANUAL, re.DOTALL | re.MULTILINE)[0]
    assert set(re.findall(r"`(\w+)`", table)) == set(VIEWS)
