"""The ways in which things go wrong. Each lasts as long as its block, and is then put right."""

from contextlib import contextmanager

import psycopg


@contextmanager
def redis_killed(cluster):
    """It comes back empty, without even its script."""
    cluster.kill_redis()
    yield
    cluster.redis.revive()


@contextmanager
def redis_full(cluster):
    cluster.tell_redis("CONFIG", "SET", "maxmemory", 1)
    yield
    cluster.mend()


@contextmanager
def postgres_crashed(cluster):
    cluster.kill_postgres()
    yield
    cluster.postgres.revive()


@contextmanager
def log_locked(cluster):
    """Commits wait, and go through afterwards, though their senders have hung up."""
    with psycopg.connect(cluster.postgres.url) as database:
        database.execute("LOCK games_event IN EXCLUSIVE MODE")
        yield


@contextmanager
def commits_refused(cluster):
    """Nothing but a real event fails, so heartbeats and probes go on succeeding."""
    with psycopg.connect(cluster.postgres.url, autocommit=True) as database:
        database.execute(
            "CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS"
            " $$ BEGIN RAISE 'no space left' USING ERRCODE = 'disk_full'; END $$;"
            "CREATE TRIGGER refuse BEFORE INSERT ON games_event"
            " FOR EACH ROW EXECUTE FUNCTION refuse()"
        )
        try:
            yield
        finally:
            database.execute("DROP TRIGGER refuse ON games_event")


def second_server_cut_off(cluster):
    return _silence([cluster.to_postgres[1], cluster.to_redis[1]])


@contextmanager
def _silence(relays, questions=True):
    for relay in relays:
        relay.silence(questions)
    yield
    for relay in relays:
        relay.restore()


def redis_silent(cluster):
    return _silence(cluster.to_redis)


def postgres_silent(cluster):
    return _silence(cluster.to_postgres)


def commits_unanswered(cluster):
    return _silence(cluster.to_postgres, questions=False)


@contextmanager
def power_cut(cluster):
    cluster.kill_postgres()
    cluster.kill_servers()
    cluster.kill_redis()
    yield
    cluster.mend()


@contextmanager
def servers_killed(cluster):
    cluster.kill_servers()
    yield
    cluster.start_servers()


def kill_first_server(cluster):
    cluster.servers[0].kill()


def flush_redis(cluster):
    cluster.tell_redis("FLUSHALL")
    cluster.tell_redis("SCRIPT", "FLUSH")


def cut_connections(cluster):
    for relay in cluster.relays:
        relay.cut()


OUTAGES = [
    redis_killed,
    redis_full,
    redis_silent,
    postgres_crashed,
    postgres_silent,
    commits_unanswered,
]
"""Those that the servers live through."""

BLIPS = [flush_redis, cut_connections]
