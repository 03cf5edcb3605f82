"""Reads Postgres URLs as libpq does, and connects to them. A URL may hold any libpq parameter."""

from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from piles_backend.server.errors import SetupError

Parameters = dict[str, Any]

SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
CHOOSE_THE_PRIMARY = ("hostaddr", "target_session_attrs")
"""On a replica these would lead back to the primary, or refuse to connect."""


def connect(parameters: Parameters) -> psycopg.Connection:
    """A connection outside Django's pool, in autocommit mode."""
    with_defaults: Parameters = {"connect_timeout": 10} | parameters
    return psycopg.connect(**with_defaults, autocommit=True)


def primary_parameters(url: str) -> Parameters:
    form = "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/NAME"
    return _parse(url, form, needs={"dbname"})


def replica_parameters(url: str, primary_url: str) -> Parameters:
    """What the replica's URL leaves out, such as the user, comes from the primary's."""
    form = "PILES_REPLICA_URL must look like postgresql://HOST:5432/NAME"
    own = _parse(url, form, needs={"host", "hostaddr", "port", "service"})
    inherited = {
        name: value
        for name, value in primary_parameters(primary_url).items()
        if name not in CHOOSE_THE_PRIMARY
    }
    if "port" in inherited and own.keys() & {"host", "hostaddr"}:
        inherited["port"] = inherited["port"].partition(",")[0]  # It may list a port for each host.
    return inherited | own


def _parse(url: str, form: str, needs: set[str]) -> Parameters:
    """The URL must give one of `needs`. No error quotes it, because it may hold a password."""
    try:
        parameters: Parameters = conninfo_to_dict(url)
    except (psycopg.ProgrammingError, UnicodeError):
        parameters = {}
    if not parameters.keys() & needs:
        raise SetupError(
            f"{form}, with special characters percent-encoded, and only libpq's parameters."
        )
    ports = filter(None, parameters.get("port", "").split(","))
    if not all(port.isdecimal() and 0 < int(port) < 65536 for port in ports):
        raise SetupError(f"{form}, with a port from 1 to 65535.")
    if not parameters.get("connect_timeout", "0").removeprefix("-").isdecimal():
        raise SetupError(f"{form}. Its connect_timeout must be a whole number of seconds.")
    if parameters.get("sslmode", "prefer") not in SSL_MODES:
        raise SetupError(f"{form}. Its sslmode must be one of {', '.join(SSL_MODES)}.")
    return parameters
