"""The Postgres and Redis that run under the data folder when no others are named."""
