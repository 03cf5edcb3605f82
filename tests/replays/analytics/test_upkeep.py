from dataclasses import replace

import pytest
from django.core.management import call_command

from piles_backend.server.services import migrate
from replays.analytics.logins import owner_connection
from replays.analytics.schema import VIEWS
from replays.analytics.schema.view import Column

NEW = Column("answer", "42", "A new column.")


def columns(database):
    return [column.name for column in database.execute("TABLE seats").description]


@pytest.mark.parametrize("place", [0, 99], ids=["first", "last"])
def test_a_changed_view_reaches_the_login(empty_database, analyst_db, monkeypatch, place):
    changed = list(VIEWS["seats"].columns)
    changed.insert(place, NEW)
    monkeypatch.setitem(VIEWS, "seats", replace(VIEWS["seats"], columns=tuple(changed)))
    migrate()
    assert columns(analyst_db) == [column.name for column in changed]
    assert analyst_db.execute("TABLE events").fetchall() == []


def test_unchanged_views_are_left_alone(database):
    query = "SELECT xmin FROM pg_class WHERE oid = 'analytics.seats'::regclass"
    before = owner_connection().execute(query).fetchone()
    migrate()
    assert owner_connection().execute(query).fetchone() == before


def test_djangos_own_migrate_makes_the_views_too(empty_database):
    call_command("migrate", "analytics", "0001", verbosity=0)
    call_command("migrate", verbosity=0)
    assert owner_connection().execute("TABLE analytics.events").fetchall() == []
