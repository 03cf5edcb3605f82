"""Django's Postgres backend, made to recover quickly from an outage."""
