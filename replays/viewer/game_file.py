"""A finished game as one JSON file, and checking such a file. docs/replays.md gives the format."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal
from uuid import UUID

import msgspec
from msgspec import Meta, Raw, Struct

from games.log.audit import verify
from games.log.records import ALIAS_PREFIX, DamagedLog, Record, Step
from games.rules.events import Decision, Ending, PlayerJoined
from games.rules.state import State

CLOSING = b"\n  ]\n}\n"

MAX_BYTES = 128 * 2**20
"""Room for twice the cap on events, which a game of ruleset 1 could run past."""
MAX_DEPTH = 16
"""The deepest part of a real file, a dealt pile, lies 8 levels down."""


class BadFile(Exception):
    """Not a game file at all, as opposed to one whose game is damaged."""


class FiledResult(Struct, forbid_unknown_fields=True):
    seq: int
    hash: str
    ending: Ending
    duration_ms: int
    original_winner: int | None
    ruling: Decision | None
    winner: int | None


class Header(Struct, forbid_unknown_fields=True, omit_defaults=True):
    format: Literal["piles-game"]
    version: Literal[1]
    game: UUID
    last_seq: Annotated[int, Meta(ge=1)]
    last_hash: str
    result: FiledResult
    sealed: Annotated[int, Meta(ge=0)] = 0


class FiledEvent(Struct, forbid_unknown_fields=True):
    seq: int
    kind: str
    seat: int | None
    ticket: Annotated[int, Meta(ge=0, lt=2**53)]
    version: int
    data: dict[str, Any]
    hash: str


class GameFile(Header, kw_only=True):
    events: list[FiledEvent]


def write(head: Step, records: Sequence[Record], sealed: int = 0) -> bytes:
    """The file of a finished game, given its records up to its head. It has one event a line."""
    return opening(head, records, sealed) + lines(records) + CLOSING


def opening(head: Step, records: Sequence[Record], sealed: int) -> bytes:
    """What stands before the events. It needs the records only from the result on."""
    filed = _filed_result(head.state, lambda seq: records[seq - records[0].seq].hash)
    header = Header(
        "piles-game", 1, UUID(head.game), head.record.seq, records[-1].hash, filed, sealed
    )
    fields = msgspec.json.format(msgspec.json.encode(header)).removesuffix(b"\n}")
    return fields + b',\n  "events": ['


def lines(records: Sequence[Record]) -> bytes:
    return b"".join(
        (b",\n    " if each.seq > 1 else b"\n    ") + msgspec.json.encode(each) for each in records
    )


def check_file(path: Path) -> tuple[Header, State]:
    try:
        with path.open("rb") as file:
            return check(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise BadFile(f"it cannot be read ({error.strerror})") from error


def check(content: bytes) -> tuple[Header, State]:
    """The header and the final state. Raises `BadFile`, or `DamagedLog` for the first bad event."""
    header, events = _parse(content)
    game = str(header.game)
    head = verify(game, _records(game, events[: header.last_seq]), header.sealed)
    seq, result = head.record.seq, head.state.result
    if seq < header.last_seq:
        why = f"it is missing: the file is cut off before its last event, {header.last_seq}"
        raise DamagedLog(game, seq + 1, why)
    if len(events) > seq:
        raise DamagedLog(game, seq + 1, "it comes after what the header gives as the last event")
    sealed = header.sealed
    if sealed and (sealed > seq or events[sealed - 1]["kind"] != PlayerJoined.kind):
        raise DamagedLog(game, sealed, "the header seals the file up to it, but it is no join")
    for event in events[:sealed]:
        is_join = event["kind"] == PlayerJoined.kind
        if is_join and not event["data"]["player"].startswith(ALIAS_PREFIX):
            raise DamagedLog(game, event["seq"], "it is sealed, yet it names a player")
    if result is None:
        raise DamagedLog(game, seq + 1, "it is missing: the file stops before the game ends")
    if header.last_hash != head.record.hash:
        raise DamagedLog(game, seq, "its hash is not the header's last_hash")
    filed = _filed_result(head.state, lambda seq: events[seq - 1]["hash"])
    for field in FiledResult.__struct_fields__:
        said, found = getattr(header.result, field), getattr(filed, field)
        if said != found:
            why = f"the header gives result.{field} as {json.dumps(said)}, but the events give"
            raise DamagedLog(game, result.seq, f"{why} {json.dumps(found)}")
    return header, head.state


def _filed_result(state: State, hash_of: Callable[[int], str]) -> FiledResult:
    result, ruling = state.result, state.overruling
    if result is None:
        raise ValueError("only a finished game has a file")
    hash, decision = hash_of(result.seq), ruling.decision if ruling else None
    return FiledResult(
        result.seq, hash, result.ending, result.duration_ms, result.winner, decision, state.winner
    )


def _parse(content: bytes) -> tuple[Header, list[Any]]:
    if len(content) > MAX_BYTES:
        raise BadFile(f"it is larger than {MAX_BYTES // 2**20} MiB, which no game file is")
    too_deep = BadFile(f"it is nested more than {MAX_DEPTH} levels deep, which no game file is")
    try:
        document = json.loads(content, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise BadFile(f"it is not JSON, or has been cut off ({error})") from error
    if _is_too_deep(document):
        raise too_deep
    if not isinstance(document, dict) or not isinstance(events := document.pop("events", 0), list):
        raise BadFile("it is not a game file: it has no list of events")
    try:
        return msgspec.convert(document, Header), events
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadFile(f"its header is not that of a game file ({error})") from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key could show a reader one value while another is checked."""
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BadFile(f"it gives the key {key!r} twice in one object")
    return found


def _is_too_deep(document: object) -> bool:
    level = [document] if isinstance(document, (dict, list)) else []
    for _ in range(MAX_DEPTH):
        level = [
            child
            for node in level
            for child in (node.values() if isinstance(node, dict) else node)
            if isinstance(child, (dict, list))
        ]
    return bool(level)


def _records(game: str, events: list[Any]) -> Iterator[Record]:
    for seq, entry in enumerate(events, 1):
        try:
            it = msgspec.convert(entry, FiledEvent)
            data = Raw(msgspec.json.encode(it.data))
        except (msgspec.ValidationError, UnicodeError) as error:
            raise DamagedLog(game, seq, f"it is not an event ({error})") from error
        yield Record(it.seq, it.kind, it.seat, it.ticket, it.version, data, it.hash)
