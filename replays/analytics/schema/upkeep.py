"""Keeps the database's views as they are defined here. The schema's comment holds their digest."""

from hashlib import sha256
from typing import Any

import psycopg
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from psycopg import sql

from ..logins import owner_connection
from . import VIEWS


def update_views(**_: Any) -> None:
    creation = ";\n".join(statement for view in VIEWS.values() for statement in view.creation())
    comment = f"Finished games of Piles! Version {sha256(creation.encode()).hexdigest()[:12]}."
    database = owner_connection()
    [(found,)] = database.execute("SELECT obj_description('analytics'::regnamespace)")
    if found == comment:
        return
    creation += f"; COMMENT ON SCHEMA analytics IS {sql.quote(comment)}"
    try:
        database.execute(creation)  # Statements that are sent together are one transaction.
    except psycopg.errors.InvalidTableDefinition:
        # A column has gone or changed. The logins' default privileges cover the new views.
        views = ", ".join(f"analytics.{name}" for name in VIEWS)
        database.execute(f"DROP VIEW IF EXISTS {views}; {creation}")


def update_views_if_migrated(**_: Any) -> None:
    """After `piles migrate`, which can stop short of the tables that the views read."""
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        update_views()
