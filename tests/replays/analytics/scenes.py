"""Games in which something happens that analysts ask about, and what the fold says of them."""

import json
import time
from datetime import datetime

from games.accounts.models import new_pseudonym
from games.log.measures import reaction_ms
from games.log.records import time_of
from games.rules import commands as c
from games.rules import events as e
from games.simulation.series import Series
from tests.support.disputes import act_over_link, finish_falsely
from tests.support.table import Table, card, sorted_deal


def race(players=None, at=None, **options):
    """In play. Seat 0's first two piles are mixed, and seat 1 has lost a race to it by 40 ms."""
    players = players or [new_pseudonym(), new_pseudonym()]
    dealer = sorted_deal((card(0, 3), card(1, 3)))
    table = Table(players, dealer, at, verification="players", **options).start()
    wanted = table.state.centre[0]
    own = {0: card(2), 1: card(8)}
    for seat in own:
        table.act(seat, "pick_up", pile=2)
        table.act(seat, "discard", card=own[seat])
    table.wait(600)
    act_over_link(table, 0, "take", rtt_ms=10, hold_ms=100, card=wanted)
    table.wait(40)
    act_over_link(table, 1, "take", rtt_ms=110, card=wanted)
    table.act(1, "take", card=own[1])
    table.act(0, "discard", card=wanted)
    table.act(0, "take", card=own[0])
    for seat in own:
        table.act(seat, "put_down")
    return table


def finished_race(**options):
    """Then seat 0's false call stands, and seat 1's true one is too late."""
    return finish_falsely(race(**options))


def changed_hands():
    """A lobby that closed, after one person left seat 1 and another took it."""
    table = Table([new_pseudonym(), new_pseudonym()])
    table.do(c.Leave(table.players[1]))
    table.players[1] = new_pseudonym()
    table.do(c.Join(table.players[1]))
    table.wait(31 * 60_000)
    return table


def bot_games(count):
    series = Series(1, None, int(time.time() * 1000))
    return [series.play(number).steps for number in range(count)]


def folded_rows(*games):
    """What `analytics.events` should hold, from the fold's own objects."""
    return [row for steps in sorted(games, key=lambda s: s[0].game) for row in _rows(steps)]


def _rows(steps):
    for before, step in zip([steps[0], *steps], steps, strict=False):
        event, seat = step.event, step.record.seat
        sitter = None if seat is None else step.state.seats[seat] or before.state.seats[seat]
        is_move, card = isinstance(event, e.Move), getattr(event, "card", None)
        plain = ("pile", "is_set", "action", "rival", "margin_ms")
        data = json.loads(bytes(step.record.data))
        data.pop("request", None)
        data.pop("moderator", None)
        yield {
            "game_id": step.game,
            "seq": step.record.seq,
            "kind": event.kind,
            "seat": seat,
            "at": time_of(step.record.ticket),
            "player": sitter and sitter.player,
            "played_by": (event.by or "person") if is_move else None,
            "card": card,
            "garment": card and card.split(":")[0],
            **{name: getattr(event, name, None) for name in plain},
            "refusal": getattr(event, "code", None),
            "rtt_ms": getattr(event, "rtt_ms", None) or None,
            "hold_ms": event.hold_ms if is_move else None,
            "simulated": steps[-1].state.simulated,
            "data": data,
            "reaction_ms": reaction_ms(event),
            "face_up_ms": getattr(event, "reaction_ms", None),
        }


def from_json(row):
    return row | {"at": datetime.fromisoformat(row["at"])}
