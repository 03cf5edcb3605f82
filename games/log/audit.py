"""Checking a game's records against the hash chain and the rules. No I/O."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

import msgspec

from ..rules.events import seat_of
from . import redecide
from .records import DamagedLog, Record, Step, canonical_json, chain_hash, follow, origin


def verify(game: str, records: Iterable[Record], sealed: int = 0) -> Step:
    """Returns the game's head, or raises `DamagedLog` for its first bad event.

    The hashes up to event `sealed` are taken on trust.
    """
    head = origin(game)
    for ticket, of_one_command in groupby(records, attrgetter("ticket")):
        before, events = head.state, []
        if ticket <= head.record.ticket:
            raise DamagedLog(game, before.seq + 1, "its ticket is not after the one before")
        for record in of_one_command:
            head = _follow_checked(head, record, sealed)
            events.append(head.event)
        try:
            redecide.check(before, events, ticket // 1000)
        except redecide.Breach as breach:
            raise DamagedLog(game, before.seq + 1 + breach.index, str(breach)) from breach
    return head


def _follow_checked(head: Step, record: Record, sealed: int) -> Step:
    step = follow(head, record)
    data = canonical_json(msgspec.json.decode(record.data))
    hash = chain_hash(head, record.kind, record.ticket, record.version, data)
    if record.seq > sealed and record.hash != hash:
        raise DamagedLog(head.game, record.seq, "its hash does not match")
    if record.seat != seat_of(step.event):
        raise DamagedLog(head.game, record.seq, "its seat does not match its data")
    return step
