"""The append-only log in Postgres, and the tables derived from it."""
