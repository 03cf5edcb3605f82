"""Events as they are stored: numbered, timed and chained by hashes. No I/O."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from hashlib import sha256

import msgspec
from msgspec import Raw, Struct

from ..rules.events import KINDS, Event
from ..rules.evolve import evolve
from ..rules.state import State

VERSION = 1
"""The version of the events' schema."""

ALIAS_PREFIX = "sealed-"
"""The prefix of the alias that replaces a pseudonym in a sealed copy."""

EPOCH = datetime.fromtimestamp(0, UTC)

canonical_json = msgspec.json.Encoder(order="sorted").encode
DECODERS = {kind: msgspec.json.Decoder(event).decode for kind, event in KINDS.items()}


class Record(Struct, frozen=True, gc=False):
    seq: int
    kind: str
    seat: int | None
    ticket: int
    """The command's place in line and its time, in microseconds. Its events all share it."""
    version: int
    data: Raw
    """The event's fields as JSON."""
    hash: str


class Step(Struct, frozen=True, gc=False):
    """One event of a game, with the state that it leads to. A game's last step is its head."""

    game: str
    record: Record
    event: Event
    state: State


class DamagedLog(Exception):
    def __init__(self, game: str, seq: int, why: str) -> None:
        super().__init__(f"game {game}, event {seq}: {why}")
        self.game, self.seq, self.why = game, seq, why

    def __reduce__(self) -> tuple[type["DamagedLog"], tuple[str, int, str]]:
        return DamagedLog, (self.game, self.seq, self.why)


def origin(game: str) -> Step:
    """The head of a game that has no events."""
    return Step(game, Record(0, "", None, 0, VERSION, Raw(b"{}"), ""), Event(), State())


def chain_hash(head: Step, kind: str, ticket: int, version: int, data: bytes) -> str:
    """The hash of the event after `head`, whose `data` is compact JSON with sorted keys."""
    last = head.record
    fields = f"{last.hash}|{head.game}|{last.seq + 1}|{ticket}|{version}|{kind}|"
    return sha256(fields.encode() + data).hexdigest()


def append(head: Step, event: Event, ticket: int) -> Step:
    """Makes the record of a newly decided event."""
    data, kind = canonical_json(event), event.kind
    hash = chain_hash(head, kind, ticket, VERSION, data)
    seat = getattr(event, "seat", None)
    record = Record(head.record.seq + 1, kind, seat, ticket, VERSION, Raw(data), hash)
    return Step(head.game, record, event, evolve(head.state, event, ticket // 1000))


def follow(head: Step, record: Record) -> Step:
    """Folds a stored record."""
    seq = head.record.seq + 1
    if why := why_not_next(seq, record.seq, record.version):
        raise DamagedLog(head.game, seq, why)
    try:
        event = DECODERS[record.kind](record.data)
        return Step(head.game, record, event, evolve(head.state, event, record.ticket // 1000))
    except Exception as error:  # `evolve` trusts its event, so a bad one can fail in any way.
        raise DamagedLog(head.game, seq, why_not_folded(record.kind, error)) from error


def why_not_next(expected: int, seq: int, version: int) -> str | None:
    """Of a stored event in any log, a game's or a party's."""
    if seq != expected:
        return f"it is missing, and event {seq} is in its place"
    return None if version == VERSION else f"this release cannot read version {version}"


def why_not_folded(kind: str, error: Exception) -> str:
    return f"it cannot be folded as {kind!r} ({error})"


def fold(head: Step, records: Iterable[Record]) -> Step:
    for record in records:
        head = follow(head, record)
    return head


def time_of(ticket: int) -> datetime:
    return EPOCH + timedelta(microseconds=ticket)
