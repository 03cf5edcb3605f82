"""Turns DATABASE_URL into Django's setting."""

from typing import Any

from .urls import primary_parameters

DETECT_OUTAGES = {
    "connect_timeout": 2,
    "keepalives_idle": 2,
    "keepalives_interval": 1,
    "tcp_user_timeout": 3000,
}
POOL = {
    "min_size": 1,
    "max_size": 12,
    # Both are short because the backend retries for as long as Postgres is only busy.
    "timeout": 1,
    "reconnect_timeout": 0.5,
}


def database_settings(url: str) -> dict[str, Any]:
    options = primary_parameters(url)
    return {
        "ENGINE": "piles_backend.server.database",
        "NAME": options.pop("dbname"),
        "USER": options.pop("user", ""),
        "PASSWORD": options.pop("password", ""),
        "HOST": options.pop("host", ""),
        "PORT": options.pop("port", ""),
        "CONN_MAX_AGE": 0,  # Under ASGI each request has its own thread, so kept ones would leak.
        "OPTIONS": {**DETECT_OUTAGES, **options, "pool": POOL},
    }
