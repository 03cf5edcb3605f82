"""Keeping a game's pseudonyms from those who may not see its names.

A pseudonym is the same in every game, so it would tell who sat in this one. Hiding it is not
enough, because a hash would confirm a guess. So the random `request` of the first event is hidden
too, with every hash before the last join's. That one and all later events are as they are stored.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from ..log.models import Event, Game
from ..log.records import Record, canonical_json
from ..rules.events import GameCreated, PlayerJoined
from .access import may_see_names

ALIAS_PREFIX = "sealed-"

Aliases = Mapping[int, str]
"""What stands for the pseudonym in each join, by `seq`. A copy is sealed up to the last of them."""


def aliases_for(user: Any, game: Game) -> Aliases:
    """Someone who joins twice keeps one alias, since the rules know them again."""
    if may_see_names(user, game):
        return {}
    joins = Event.objects.filter(game_id=game.id, kind=PlayerJoined.kind).order_by("seq")
    known: dict[str, str] = {}
    return {
        seq: known.setdefault(data["player"], f"{ALIAS_PREFIX}{seq}")
        for seq, data in joins.values_list("seq", "data")
    }


def seal(records: Iterable[Record], aliases: Aliases) -> list[Record]:
    last = max(aliases, default=0)
    return [_sealed(each, aliases, last) if each.seq <= last else each for each in records]


def _sealed(record: Record, aliases: Aliases, last: int) -> Record:
    data = msgspec.json.decode(record.data)
    if record.kind == GameCreated.kind:
        data.pop("request", None)
    elif record.kind == PlayerJoined.kind:
        data["player"] = aliases[record.seq]
    hash = record.hash if record.seq == last else ""
    return replace(record, data=msgspec.Raw(canonical_json(data)), hash=hash)
