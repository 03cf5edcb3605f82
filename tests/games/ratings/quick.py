"""Games of quick play, stored without a server."""

import time
from random import Random
from uuid import uuid4

from django.db import connection

from games.log import sql
from games.log.bulk import store_games
from games.log.projections import runner
from games.rules import commands as c
from games.rules.options import Options, Origin
from games.rules.rulesets import CURRENT
from tests.support.table import Table, card, sorted_deal


class QuickTable(Table):
    """Seats players, and bots given by their levels, which never move. Play has just started.

    Everyone holds six sets, but with `first_is_ahead` the second seat lacks a card.
    """

    def __init__(self, *sitters, first_is_ahead=False, script=False, **options):
        self.game, self.steps, self._sockets = str(uuid4()), [], Random(0)
        self.at = int(time.time() * 1000) - 60_000
        swaps = [(card(6), card(12))] if first_is_ahead else []
        self.dealer = sorted_deal(*swaps)
        seats = (c.Sitter(bot=s) if isinstance(s, str) else c.Sitter(s.pseudonym) for s in sitters)
        self.do(c.SeatTable(Options(**options), Origin("quick_play"), tuple(seats)))
        for seat in list(self.state.people()):
            self.do(c.Connect(seat.player, script, request=f"test.{seat.number}"))
        self.wait(CURRENT.countdown)


def quick_win(*sitters):
    """Stores a game that the first wins."""
    table = QuickTable(*sitters)
    table.call(0)
    return stored(table)


def too_fast(table, seat):
    """Has a seat make many moves, and turn up a set, in no time."""
    for _ in range(20):
        table.act(seat, "pick_up", pile=0)
        table.act(seat, "put_down")
    return table.turn_up(seat, [0])


def stored(table, after=0):
    """With `after`, the game is stored up to there, and the rest is committed as a round is."""
    if after:
        with connection.cursor() as cursor:
            cursor.execute(*sql.commit([(table.steps[after - 1], table.steps[after:])]))
        runner.catch_up()
    else:
        store_games([table.steps])
    return table
