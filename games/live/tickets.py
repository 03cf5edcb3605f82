"""Each command's place in its game's order, which is also its time in microseconds. No I/O."""

import logging
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

import msgspec
from msgspec import Struct

from ..rules.commands import SEQUENCED, Command

logger = logging.getLogger(__name__)

Timed = tuple[int, Command]
"""A command after its ticket, or after the time that it asks for."""

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(list[tuple[int, reduce(or_, SEQUENCED)]]).decode  # type: ignore[misc]


class Submission(Struct, array_like=True, gc=False):
    """One game's commands in one round, as they go to Redis, which never reads their text."""

    game: str
    cursor: int
    last: int
    """The last command's ticket, unless others are in the queue before it."""
    count: int
    text: str


class Queued(Struct, array_like=True, gc=False):
    """A submission in its game's queue. Its tickets are above `after`, and end at `last`."""

    after: int
    last: int
    text: str


def in_order(commands: Iterable[Timed], after: int) -> list[Timed]:
    """Each keeps its time if it can. Workers' clocks differ a little, so not all can."""
    return [(after := max(time, after + 1), command) for time, command in commands]


def submission(game: str, cursor: int, commands: Sequence[Timed]) -> Submission:
    """The commands must be `in_order` after the cursor."""
    return Submission(game, cursor, commands[-1][0], len(commands), _encode(commands).decode())


def undecided(queue: Iterable[Queued], cursor: int) -> list[Timed]:
    """Skipping what a newer release wrote is safe: its own worker submits it again."""
    commands = []
    for each in queue:
        try:
            commands += in_order(_decode(each.text), each.after)
        except msgspec.DecodeError:
            logger.warning("Passed over commands that this release cannot read")
    return [each for each in commands if each[0] > cursor]
