"""What workers tell each other. Any of it may be lost: Postgres holds the truth."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Raw, Struct

from ..log.records import Record, Step


class AccountChange(Struct, frozen=True):
    """An account was renamed, signed out, suspended or erased."""

    player: str
    signed_out: bool = False


class Broadcast(Struct, omit_defaults=True):
    worker: str = ""
    games: dict[str, Raw] = {}
    """Each game's newly committed records, left undecoded by workers that lack the game."""
    account: AccountChange | None = None


encode = msgspec.json.Encoder().encode
decode = msgspec.json.Decoder(Broadcast).decode
decode_records = msgspec.json.Decoder(list[Record]).decode


def of_round(worker: str, news: Iterable[Sequence[Step]]) -> bytes:
    games = {steps[0].game: Raw(encode([step.record for step in steps])) for steps in news}
    return encode(Broadcast(worker, games))
