"""What workers tell each other. Any of it may be lost: Postgres holds the truth."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec
from django.db import transaction
from msgspec import Struct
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
    game: str = ""
    records: list[Record] = []
    """Newly committed. They go on that game's channel, and all else on the workers' own."""
    account: AccountChange | None = None
    party: str = ""
    """The id of one that has changed."""


encode = msgspec.json.Encoder().encode
decode = msgspec.json.Decoder(Broadcast).decode


def after_commit(message: Broadcast) -> None:
    """From a view or a job, to every worker."""

    def publish() -> None:
        with suppress(RedisError):  # When Redis is back, every worker looks for what it missed.
            shared_redis().publish(channel_of(shared_redis()), encode(message))

    transaction.on_commit(publish)


def of_steps(worker: str, steps: Sequence[Step]) -> bytes:
    return encode(Broadcast(worker, steps[0].game, [step.record for step in steps]))
