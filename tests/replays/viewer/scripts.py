"""Games in memory that between them hold every kind of event."""

from random import Random
from uuid import uuid4

from msgspec.structs import replace

from games.rules import commands as c
from games.rules import timing as t
from games.rules.actions import PickUp, PutDown
from games.rules.options import Help, Options, Origin
from games.rules.rulesets import CURRENT
from games.simulation.match import Match
from tests.support.table import Table, card, sorted_deal

DIGEST = "0" * 64
RACED = card(18, 0)
"""Lies in the centre at the start of `eventful`. Seat 0 beats seat 1 to it."""
ODD = card(7, 3)
"""Ends up in the last pile of seat 0, whose false call stands."""
UNSEEN = card(17, 2)
"""Stays face down in a pile of seat 2 that nobody looks at."""


def eventful(players=3):
    """Three people, who meet with everything that can happen at a table."""
    table = Table(players, sorted_deal((card(5, 3), ODD)))
    host = table.players[0]
    table.do(c.AddBot(host, "easy"))
    table.do(c.RemoveSeat(host, 3))
    table.act(1, "ready")
    table.act(1, "unready")
    table.do(c.SetOptions(host, Options(verification="players")))
    table.do(c.MeasureLatency(1, table.state.seat(1).socket, 110))
    table.start()
    for scene in (_race, _breaks, _absences, _calls):
        table.wait(t.SECOND)
        scene(table)
    table.do(c.OfferRematch(table.players[1]))
    return table


def _race(table):
    for seat in (0, 1):
        table.act(seat, "pick_up", pile=0)
        table.wait(400)
        table.act(seat, "discard", card=card(6 * seat, 0))
    table.wait(700)
    table.do(replace(table.play(0, "take", card=RACED), rtt_ms=12, hold_ms=98))
    table.wait(37)
    table.do(replace(table.play(1, "take", card=RACED), rtt_ms=110))
    table.act(0, "discard", card=RACED)
    for seat in (0, 1):
        table.wait(500)
        table.act(seat, "take", card=card(6 * seat, 0))
        table.act(seat, "put_down")
    table.act(2, "discard", card=UNSEEN)
    table.act(2, "rearrange", order=[1, 0, 2, 3, 4, 5])


def _breaks(table):
    table.act(0, "pause")
    table.wait(5 * t.SECOND)
    table.act(0, "resume")
    table.wait(CURRENT.countdown)
    table.act(0, "pause")
    table.wait(CURRENT.pause_limit + CURRENT.countdown)
    table.at += 2 * t.SECOND
    table.do(c.NoteOutage(table.at - 2 * t.SECOND, table.at))


def _absences(table):
    table.disconnect(0)
    table.wait(CURRENT.away_limit + t.SECOND)
    table.do(c.BotPlay(0, PickUp(1)))
    table.do(c.BotPlay(0, PutDown()))
    table.connect(0)
    table.wait(CURRENT.idle_warning - CURRENT.away_limit)


def _calls(table):
    table.turn_up(2, range(5))
    table.call(1)
    table.wait(t.SECOND)
    table.act(2, "challenge", pile=1)
    table.turn_up(1, [1])
    for pile in range(6):
        table.wait(2 * t.SECOND)
        table.turn_up(0, [pile])
    table.act(0, "call")
    table.wait(45)
    table.act(1, "call")
    table.wait(t.SECOND)
    table.act(1, "confirm")
    table.act(2, "confirm")
    table.wait(120)
    table.act(2, "call")


def dispute(table):
    """Seat 1 disputes the winning call. The game is made void, and on appeal given to seat 2."""
    case = str(uuid4())
    for command in (
        c.OpenDispute(case, 1, table.state.result.call.seq, DIGEST),
        c.ClaimDispute(case, "moderator0"),
        c.ReleaseDispute(case, "moderator0"),
        c.RuleOnDispute(case, "moderator0", "void", None, DIGEST),
        c.AppealRuling(case, 2, DIGEST),
        c.RuleOnDispute(case, "moderator1", "award", 2, DIGEST),
    ):
        table.wait(10 * t.MINUTE)
        table.do(command)
    return table


def voided(table):
    table.do(c.VoidGame("moderator0", DIGEST))
    return table


def out_of_time():
    table = Table(2, idle_rule=False, variant=True).start().turn_up(0, [0, 1])
    table.do(c.Leave(table.players[1]))
    table.wait(CURRENT.time_limit)
    return table


def stalemate():
    """A removed player is let back in, and then neither of the two gets any closer."""
    table = Table(2, sorted_deal((card(0, 3), card(12, 0)), (card(6, 3), card(7, 3))))
    table.do(c.RemoveSeat(table.players[0], 1))
    table.do(c.Readmit(table.players[0], table.state.seq))
    table.do(c.Join(table.players[1]))
    table.do(c.SetHelp(table.players[0], 1, Help(2, sees_piles=True)))
    table.do(c.SetHelp(table.players[0], 1, None))
    table.connect(1)
    table.start().potter(100 * t.SECOND)
    table.swap(0, 0, card(12, 0), card(0, 3))
    table.potter(2 * t.MINUTE)
    return table


def organised():
    table = Table(2, origin=Origin("party", "a-party", time_limit=5 * t.MINUTE))
    table.connect(0)
    table.connect(1)
    for request in c.PauseTable(), c.ResumeTable(), c.CallTime():
        table.wait(5 * t.SECOND)
        table.do(request)
    return table


def policed():
    """An organiser hides the names, removes a member and ends the round."""
    table = Table(2, origin=Origin("party", "a-party"))
    table.connect(0)
    table.connect(1)
    for request in c.HideNames(), c.Leave(table.players[1], removed=True), c.CallTime():
        table.wait(5 * t.SECOND)
        table.do(request)
    return table


def abandoned():
    table = Table(2).start()
    table.disconnect(0)
    table.disconnect(1)
    table.wait(CURRENT.abandonment)
    return table


def never_dealt():
    table = Table(3)
    table.do(c.Leave(table.players[1]))
    table.wait(CURRENT.lobby_limit)
    return table


def every_kind():
    return dispute(eventful()), voided(out_of_time()), stalemate(), organised(), policed()


def bots(players=3, seed=1):
    return Match(["hard"] * players, Options(), 1_790_000_000_000, Random(seed)).finish()
