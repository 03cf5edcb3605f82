"""Postgres and Redis, serving, sockets, limits and jobs. It knows nothing of the game."""
