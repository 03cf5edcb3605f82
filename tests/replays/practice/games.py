"""Finished games of known cards, stored without waiting for anybody to play them."""

from games.rules import commands as c
from games.rules.actions import CallPiles, Discard, PickUp, PutDown, Take, TurnUp
from games.rules.rulesets import CURRENT
from replays.practice import daily
from tests.support.disputes import stored
from tests.support.playing import swaps_to_win
from tests.support.table import Table


def daily_game(person, day=None, seconds=None, script=False):
    """Their first try of a day's deal: won after `seconds`, or else abandoned."""
    table = Table(seating=daily.table_for(day or daily.today(), person.pseudonym))
    table.do(c.Connect(person.pseudonym, script, request="test.1"))
    table.wait(CURRENT.countdown)
    if seconds is None:
        table.disconnect(0)
        table.wait(CURRENT.abandonment)
    else:
        table.at += seconds * 1000
        win(table, 0)
    return stored(table)


def win(table, winner):
    """The bots hand over whatever the winner needs."""

    def act(seat, action, **fields):
        if table.state.seat(seat).bot:
            table.do(c.BotPlay(seat, action(**fields)))
        else:
            table.act(seat, action.__struct_config__.tag, **fields)

    piles = [seat.piles for seat in table.state.seated()]
    for seat, pile, discard, take in swaps_to_win(piles, table.state.centre, winner):
        act(seat, PickUp, pile=pile)
        act(seat, Discard, card=discard)
        act(seat, Take, card=take)
        act(seat, PutDown)
    for pile in range(6):
        act(winner, PickUp, pile=pile)
        act(winner, TurnUp)
    act(winner, CallPiles)
