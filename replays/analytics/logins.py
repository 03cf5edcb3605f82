"""The read-only logins: one to hand to analysts, and another that only the console uses.

Postgres lets any role change its own password and settings, and end its own sessions. With a login
of its own, the console is out of reach of all that.
"""

import secrets
import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlencode

import psycopg
from django.conf import settings
from django.db import connection
from django.utils.crypto import salted_hmac
from psycopg import sql

from piles_backend.server.database import urls
from piles_backend.server.errors import SetupError

from .models import PasswordChange

SETTINGS = {
    "default_transaction_read_only": "on",
    "search_path": "analytics",
    "timezone": "UTC",
    "statement_timeout": "10min",
    "idle_in_transaction_session_timeout": "10min",
    "max_parallel_workers_per_gather": "0",  # A query takes one core at most.
    "jit": "off",
}

# Every role may call these unless a superuser says otherwise. They write, or can block `piles`.
WRITING_FUNCTIONS = "^(lo_(creat|create|from_bytea)|pg_logical_emit_message|pg_(try_)?advisory_.*)$"

_SUPERUSER_LIMITS = """DO $$ DECLARE function regprocedure; BEGIN
    IF current_setting('is_superuser')::boolean THEN
        ALTER ROLE {role} SET temp_file_limit = '4GB';
        FOR function IN SELECT oid FROM pg_proc WHERE proname ~ {functions} LOOP
            EXECUTE format('REVOKE EXECUTE ON FUNCTION %s FROM PUBLIC', function);
            EXECUTE format('GRANT EXECUTE ON FUNCTION %s TO %I', function, {owner_name});
        END LOOP;
    END IF;
END $$"""

_GRANTS = (
    "DO $$ BEGIN CREATE ROLE {role}; EXCEPTION WHEN duplicate_object THEN END $$",
    "ALTER ROLE {role} LOGIN NOINHERIT CONNECTION LIMIT {connections} PASSWORD {password}",
    "ALTER ROLE {role} RESET ALL",
    "ALTER ROLE {role} IN DATABASE {database} RESET ALL",
    *(f"ALTER ROLE {{role}} SET {name} = '{value}'" for name, value in SETTINGS.items()),
    "GRANT {role} TO {owner}",  # So that an owner who is no superuser may end its sessions.
    "GRANT CONNECT ON DATABASE {database} TO {role}",
    "GRANT USAGE ON SCHEMA analytics TO {role}",
    "GRANT SELECT ON ALL TABLES IN SCHEMA analytics TO {role}",
    "ALTER DEFAULT PRIVILEGES FOR ROLE {owner} IN SCHEMA analytics "
    "GRANT SELECT ON TABLES TO {role}",
    "REVOKE TEMPORARY ON DATABASE {database} FROM PUBLIC",
    "GRANT TEMPORARY ON DATABASE {database} TO {owner}",
    "REVOKE CREATE ON SCHEMA public FROM PUBLIC",
    "GRANT CREATE ON SCHEMA public TO {owner}",
    _SUPERUSER_LIMITS,
)
_ONLY_THIS_DATABASE = "REVOKE CONNECT ON DATABASE postgres, template1 FROM PUBLIC"
_ADVISORY_LOCK = int.from_bytes(b"logins")
_KEY_SALT = "replays.analytics.logins"  # Changing this would change every password.

URL_PARAMETERS = ("hostaddr", "sslmode", "sslrootcert", "sslnegotiation", "channel_binding")
"""What an analyst needs from the owner's URL to reach the same server as safely."""
REPLICA_WAIT_SECONDS = 30


def owner_connection() -> psycopg.Connection:
    """Django's connection, as psycopg's."""
    connection.ensure_connection()
    return connection.connection


def reading_address() -> urls.Parameters:
    """How the owner connects to the database that analysts read: the replica, if there is one."""
    if settings.REPLICA_URL:
        return urls.replica_parameters(settings.REPLICA_URL, settings.DATABASE_URL)
    return urls.primary_parameters(settings.DATABASE_URL)


def connect_to_read(**overrides: Any) -> psycopg.Connection:
    """A connection of its own, so that a long read keeps none from the site's pool."""
    database = urls.connect(reading_address() | overrides)
    database.execute(
        "SET timezone = 'UTC'; SET datestyle = 'ISO'; SET client_encoding = 'UTF8'; SET jit = off;"
        "SET max_parallel_workers_per_gather = 0"
    )
    return database


@dataclass(frozen=True)
class Login:
    role: str
    password: str
    connections: int

    def connect(self) -> psycopg.Connection:
        """Leaves out the owner's `options`, which may set the owner's role or search path."""
        own = {"user": self.role, "password": self.password, "options": ""}
        if reading_address().get("target_session_attrs") == "read-write":
            own["target_session_attrs"] = "primary"  # No session of this login is read-write.
        return connect_to_read(**own)

    def url(self, **overrides: Any) -> str:
        address = reading_address() | overrides
        host, port = str(address.get("host", "")), address.get("port")
        options = {name: address[name] for name in URL_PARAMETERS if name in address}
        if host.startswith("/") or "," in host:  # Most clients take these only as parameters.
            options |= {"host": host, "port": port} if port else {"host": host}
            place = ""
        else:
            place = (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")
        query = f"?{urlencode(options, quote_via=quote)}" if options else ""
        name = quote(_database_name(), safe="")
        return f"postgresql://{quote(self.role, safe='')}:{self.password}@{place}/{name}{query}"


def analyst_login() -> Login:
    salts = PasswordChange.objects.order_by("pk").values_list("salt", flat=True)
    return _login("analyst", f"{len(salts)}{''.join(salts)}", connections=20)


def change_password() -> None:
    PasswordChange.objects.create(salt=secrets.token_hex(16))


def console_login() -> Login:
    return _login("console", "0", connections=4)


def _login(purpose: str, version: str, connections: int) -> Login:
    """Roles belong to the whole cluster, so each is named after its database."""
    role = f"{_database_name()[:50]}_{purpose}"
    secret = salted_hmac(_KEY_SALT, f"{role} {version}", algorithm="sha256")
    return Login(role, secret.hexdigest()[:40], connections)


def _database_name() -> str:
    return reading_address()["dbname"]


def statements(owner: psycopg.Connection, login: Login) -> list[str]:
    """The SQL that makes a login, or puts it back as it should be."""
    verifier = owner.pgconn.encrypt_password(
        login.password.encode(), login.role.encode(), b"scram-sha-256"
    )
    names = {
        "role": sql.Identifier(login.role),
        "password": verifier.decode(),
        "connections": login.connections,
        "database": sql.Identifier(owner.info.dbname),
        "owner": sql.Identifier(owner.info.user),
        "owner_name": owner.info.user,
        "functions": WRITING_FUNCTIONS,
    }
    templates = [*_GRANTS, _ONLY_THIS_DATABASE] if settings.PRIVATE_POSTGRES else _GRANTS
    return [sql.SQL(template).format(**names).as_string(owner) for template in templates]


def provide(owner: psycopg.Connection, *logins: Login) -> None:
    with owner.transaction():
        # Two at once would fail with "tuple concurrently updated".
        owner.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
        for login in logins:
            for statement in statements(owner, login):
                owner.execute(statement)


def wait_for_replica(owner: psycopg.Connection) -> None:
    """Returns once the replica, if there is one, has replayed what the primary has committed."""
    if not settings.REPLICA_URL:
        return
    [[position]] = owner.execute("SELECT pg_current_wal_lsn()::text")
    behind = "SELECT WHERE pg_is_in_recovery() AND pg_last_wal_replay_lsn() < %s::pg_lsn"
    deadline = time.monotonic() + REPLICA_WAIT_SECONDS
    with connect_to_read() as replica:
        while replica.execute(behind, [position]).rowcount:
            if time.monotonic() > deadline:
                raise SetupError(
                    f"The replica (see PILES_REPLICA_URL) is over {REPLICA_WAIT_SECONDS} seconds "
                    "behind, and has the logins as they were. Run `piles analyst_login` again "
                    "when it has caught up."
                )
            time.sleep(0.05)
