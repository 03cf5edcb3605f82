"""A projection that shows the order and number of its calls, and a worker that runs only it.

As a program: `python -m tests.games.log.projected [POSITION]` follows results, and kills itself in
the middle of the result at that position.
"""

import asyncio
import os
import signal
import sys

import django
from django.db import connection

TABLE = "CREATE TABLE seen (number serial, position int, game text, winner int)"


def note(result):
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO seen (position, game, winner) VALUES (%s, %s, %s)",
            [result.position, result.game, result.state.winner],
        )


def seen():
    with connection.cursor() as cursor:
        cursor.execute("SELECT position, game, winner FROM seen ORDER BY number")
        return cursor.fetchall()


def main(fatal=None):
    django.setup()
    from games.log import projections
    from games.log.projections import background, runner

    def apply(result):
        note(result)
        if str(result.position) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    runner.BATCH, background.BACKLOG_SECONDS, background.IDLE_SECONDS = 3, 0.001, 600
    projections.register(projections.Projection("seen", apply))
    asyncio.run(background.follow_results())


if __name__ == "__main__":
    main(*sys.argv[1:])
