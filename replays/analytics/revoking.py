"""Ends the sessions that were opened with a login's earlier password. Postgres lets them go on.

A password changes with `--new-password`, and also with SECRET_KEY or a restore. To notice all of
them, the role's comment holds a fingerprint of the password that its open sessions were given.
"""

import psycopg
from django.conf import settings
from django.utils.crypto import salted_hmac
from psycopg import sql

from .logins import Login, connect_to_read

_END_SESSIONS = (
    "SELECT count(pg_terminate_backend(pid, 5000)) FROM pg_stat_activity WHERE usename = {}"
)


def statements(owner: psycopg.Connection, login: Login) -> list[str]:
    """SQL to end the sessions and then record it, or none if the password is the same."""
    digest = salted_hmac("password fingerprint", login.password, algorithm="sha256").hexdigest()
    comment = f"Piles password fingerprint {digest[:16]}"
    unchanged = "SELECT FROM pg_roles WHERE rolname = %s AND shobj_description(oid, %s) = %s"
    if owner.execute(unchanged, [login.role, "pg_authid", comment]).rowcount:
        return []
    record = sql.SQL("COMMENT ON ROLE {} IS {}").format(sql.Identifier(login.role), comment)
    return [sql.SQL(_END_SESSIONS).format(login.role).as_string(owner), record.as_string(owner)]


def end_old_sessions(owner: psycopg.Connection, login: Login) -> None:
    """The new password must be in force, on the replica too, or a client would just reconnect."""
    if needed := statements(owner, login):
        end_sessions, record = needed
        owner.execute(end_sessions)
        if settings.REPLICA_URL:
            with connect_to_read() as replica:
                replica.execute(end_sessions)
        owner.execute(record)  # Last, so that a run that fails is finished by the next.
