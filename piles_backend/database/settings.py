"""Turns DATABASE_URL into Django's setting, reading it exactly as psycopg does."""

from typing import Any

from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

from piles_backend.errors import SetupError

NOTICE_SILENCE = {
    "connect_timeout": 2,
    "keepalives_idle": 2,
    "keepalives_interval": 1,
    "tcp_user_timeout": 3000,
}
POOL = {
    "min_size": 1,
    "max_size": 12,
    # Both are short because the backend asks again for as long as there is hope.
    "timeout": 1,
    "reconnect_timeout": 0.5,
}


def database_settings(url: str) -> dict[str, Any]:
    try:
        options = conninfo_to_dict(url)
        name = options.pop("dbname")
    except (ProgrammingError, KeyError):  # Not repeated here: its text may hold the password.
        raise SetupError(
            "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/NAME, "
            "with special characters percent-encoded."
        ) from None
    return {
        "ENGINE": "piles_backend.database",
        "NAME": name,
        "USER": options.pop("user", ""),
        "PASSWORD": options.pop("password", ""),
        "HOST": options.pop("host", ""),
        "PORT": options.pop("port", ""),
        "CONN_MAX_AGE": 0,  # Under ASGI each request has its own thread, so kept ones would leak.
        "OPTIONS": {**NOTICE_SILENCE, **options, "pool": POOL},
    }
