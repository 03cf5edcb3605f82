"""What workers tell each other. Any of it may be lost: Postgres holds the truth."""

from collections.abc import Iterable

import msgspec
from msgspec import Raw, Struct

from ..log.records import Record
from ..log.sql import Batch


class Broadcast(Struct, omit_defaults=True):
    worker: str = ""
    games: dict[str, Raw] = {}
    """Each game's newly committed records, left undecoded by workers that lack the game."""
    account: str | None = None
    """The pseudonym of an account that was renamed, signed out, suspended or erased."""


encode = msgspec.json.Encoder().encode
decode = msgspec.json.Decoder(Broadcast).decode
decode_records = msgspec.json.Decoder(list[Record]).decode


def of_round(worker: str, batches: Iterable[Batch]) -> bytes:
    games = {head.game: Raw(encode([step.record for step in steps])) for head, steps in batches}
    return encode(Broadcast(worker, games))
