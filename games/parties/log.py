"""Reading and appending a party's events, and the rows that are written with them."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from time import time_ns
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.db import connection, transaction
from msgspec.structs import replace

from ..log import codes, records
from ..log.records import VERSION, canonical_json, time_of
from .models import Member, Party, PartyEvent, Table
from .rules.decide import decide
from .rules.events import KINDS, Event
from .rules.state import State, evolve


class DamagedParty(Exception):
    def __init__(self, party: UUID, seq: int, why: str) -> None:
        super().__init__(f"party {party}, event {seq}: {why}")
        self.seq = seq


class Head(NamedTuple):
    """A party as of its last event."""

    party: UUID
    state: State = State()
    ticket: int = 0
    hash: str = ""


def pseudonym_of(party: UUID) -> UUID:
    """A finished game's log is open to all, and must not lead to its party's door."""
    return UUID(bytes=sha256(party.bytes).digest()[:16], version=4)


def code_of(party: UUID) -> str:
    return codes.code_of(party, codes.PARTY_LENGTH)


def load(party: UUID) -> Head:
    return catch_up(Head(party))


def catch_up(head: Head) -> Head:
    for row in rows_after(head):
        head = follow(head, row)[0]
    return head


def rows_after(head: Head) -> Iterator[PartyEvent]:
    rows = PartyEvent.objects.filter(party_id=head.party, seq__gt=head.state.seq)
    return iter(rows.order_by("seq"))


def follow(head: Head, row: PartyEvent) -> tuple[Head, Event]:
    seq = head.state.seq + 1
    if why := records.why_not_next(seq, row.seq, row.version):
        raise DamagedParty(head.party, seq, why)
    try:
        event = msgspec.convert(row.data, KINDS[row.kind])
        return Head(head.party, evolve(head.state, event), row.ticket, row.hash), event
    except Exception as error:  # `evolve` trusts its event, so a bad one can fail in any way.
        raise DamagedParty(head.party, seq, records.why_not_folded(row.kind, error)) from error


def hash_of(head: Head, row: PartyEvent) -> str:
    """The hash of the event after `head`, made as a game's is."""
    start = records.origin(str(head.party))
    last = replace(start, record=replace(start.record, seq=head.state.seq, hash=head.hash))
    return records.chain_hash(last, row.kind, row.ticket, row.version, canonical_json(row.data))


def append(head: Head, ask: Callable[[State], Event]) -> Head:
    """Decides what `ask` makes of the latest state, and commits it. Raises `Refused`."""
    with locked(head) as head:
        for event in decide(head.state, ask(head.state)):
            row = PartyEvent(
                party_id=head.party,
                seq=head.state.seq + 1,
                ticket=max(time_ns() // 1000, head.ticket + 1),
                version=VERSION,
                kind=event.kind,
                data=json.loads(canonical_json(event)),
            )
            row.hash = hash_of(head, row)
            row.save(force_insert=True)
            before, head = head.state, follow(head, row)[0]
            write_rows(before, head)
    return head


@contextmanager
def locked(head: Head) -> Iterator[Head]:
    """A transaction in which nobody else appends to this party, and its latest head.

    The primary key alone would keep the order, but 200 people joining would then retry in turn.
    """
    with transaction.atomic(), connection.cursor() as cursor:
        # A process that freezes here must not keep the lock from the others.
        cursor.execute(
            "SELECT set_config('idle_in_transaction_session_timeout', '10s', true), "
            "pg_advisory_xact_lock(hashtextextended(%s, 0))",
            [f"party {head.party}"],
        )
        yield catch_up(head)


def write_rows(before: State, head: Head) -> None:
    """Brings the party's rows from one state to a later one."""
    party, state = head.party, head.state
    Party(
        id=party,
        pseudonym=pseudonym_of(party),
        code=code_of(party),
        organiser=state.organiser,
        rounds=len(state.rounds),
        in_round=state.open_round is not None,
        ended=state.ended,
        last_seq=state.seq,
        changed_at=time_of(head.ticket),
    ).save()
    Member.objects.bulk_create(
        [
            Member(party_id=party, number=each.number, player=each.player, removed=each.removed)
            for each in set(state.joined) - set(before.joined)
        ],
        update_conflicts=True,
        unique_fields=["party", "number"],
        update_fields=["removed"],
    )
    Table.objects.bulk_create(
        Table(game_id=table.game, party_id=party, round=round.number, number=number)
        for round in state.rounds[len(before.rounds) :]
        for number, table in enumerate(round.tables, 1)
    )
