"""Keeping a game's pseudonyms from those who may not see its names.

A pseudonym is the same in every game, so it would tell who sat in this one. Hiding it is not
enough, because a hash would confirm a guess. So the random `request` of the first event is hidden
too, with every hash before the last join's. That one and all later events are as they are stored.
"""

from collections.abc import Iterable
from typing import Any

import msgspec
from django.db.models import Max
from msgspec.structs import replace

from ..log.models import Event, Game
from ..log.records import Record, canonical_json
from ..rules.events import GameCreated, PlayerJoined
from .access import may_see_names


def sealed_for(user: Any, game: Game) -> int:
    """The `seq` up to which this reader's copy of the log is sealed, or 0."""
    if may_see_names(user, game):
        return 0
    joins = Event.objects.filter(game_id=game.id, kind=PlayerJoined.kind)
    return joins.aggregate(last=Max("seq", default=0))["last"]


def seal(records: Iterable[Record], last: int) -> list[Record]:
    return [_sealed(record, last) if record.seq <= last else record for record in records]


def _sealed(record: Record, last: int) -> Record:
    data = msgspec.json.decode(record.data)
    if record.kind == GameCreated.kind:
        data.pop("request", None)
    elif record.kind == PlayerJoined.kind:
        data["player"] = f"sealed-{record.seq}"
    hash = record.hash if record.seq == last else ""
    return replace(record, data=msgspec.Raw(canonical_json(data)), hash=hash)
