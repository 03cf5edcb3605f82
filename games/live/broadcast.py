"""What workers tell each other. Any of it may be lost: Postgres holds the truth."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import msgspec
from django.db import transaction
from msgspec import Raw, Struct
from redis import RedisError

from piles_backend.server.limits import shared_redis
from piles_backend.server.redis_access import channel_of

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
    party: str = ""
    """The id of one that has changed."""


encode = msgspec.json.Encoder().encode
decode = msgspec.json.Decoder(Broadcast).decode
decode_records = msgspec.json.Decoder(list[Record]).decode


def after_commit(message: Broadcast) -> None:
    """From a view or a job, to every worker."""

    def publish() -> None:
        with suppress(RedisError):  # When Redis is back, every worker looks for what it missed.
            shared_redis().publish(channel_of(shared_redis()), encode(message))

    transaction.on_commit(publish)


def of_round(worker: str, news: Iterable[Sequence[Step]]) -> bytes:
    games = {steps[0].game: Raw(encode([step.record for step in steps])) for steps in news}
    return encode(Broadcast(worker, games))
