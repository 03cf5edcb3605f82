"""A finished game's log, without the pseudonyms that its reader may not know.

A pseudonym is the same in every game, so it would tell who sat in this one, or who judged it.
Replacing it with an alias is not enough, because a stored hash would confirm a guess.

- Players' pseudonyms: the lobby's hashes are left out, with the first event's random `request`.
  The last join's hash and those of play stay as stored, so they match the result screen's.
- Moderators' pseudonyms: from a moderator's first act on, the hashes are computed again over the
  aliases. `result_hash` vouches for the rulings, and depends on none of those hashes.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ..log import history
from ..log.models import Event, Game
from ..log.records import ALIAS_PREFIX, DamagedLog, Record, canonical_json, chain_hash, origin
from ..rules.events import CardsDealt, GameCreated, PlayerJoined
from .access import may_judge, plays_or_moderates


class Copy(NamedTuple):
    records: Sequence[Record]
    sealed: int = 0
    """The `seq` up to which the lobby is sealed."""


def copy_for(user: Any, game: Game, after: int, limit: int) -> Copy:
    """At most `limit` records from `after` on, as this reader may have them."""
    # A page among the rulings needs the hashes before it, so it is read from the result on.
    start = min(after, (game.result_seq or 1) - 1)
    records = history.page(game.id, start, after - start + limit)
    if not may_judge(user, game):
        records = list(_hide_moderators(str(game.id), records))
    records = [each for each in records if each.seq > after]
    return Copy(records) if plays_or_moderates(user, game) else _seal_lobby(game, records)


def _seal_lobby(game: Game, records: Sequence[Record]) -> Copy:
    events = Event.objects.filter(game_id=game.id).order_by("seq")
    # Without this bound, each page of a long game would read through all of it.
    dealt = events.filter(kind=CardsDealt.kind).values_list("seq", flat=True).first()
    joins = events.filter(kind=PlayerJoined.kind, seq__lte=dealt or game.result_seq)
    aliases: dict[str, str] = {}  # Someone who joins twice keeps one: the rules know them again.
    last_join = 0
    for last_join, data in joins.values_list("seq", "data"):
        aliases.setdefault(data["player"], f"{ALIAS_PREFIX}{last_join}")

    def sealed(record: Record) -> Record:
        data = msgspec.json.decode(record.data)
        if record.kind == GameCreated.kind:
            data.pop("request", None)
            data.get("origin", {}).pop("source", None)
            data.pop("rematch_of", None)  # The id of a private table is for its players.
        elif record.kind == PlayerJoined.kind:
            data["player"] = aliases[data["player"]]
        hash = record.hash if record.seq == last_join else ""
        return replace(record, data=msgspec.Raw(canonical_json(data)), hash=hash)

    return Copy([sealed(each) if each.seq <= last_join else each for each in records], last_join)


def _hide_moderators(game: str, records: Sequence[Record]) -> Iterator[Record]:
    def hash_after(previous: Record, record: Record, data: bytes) -> str:
        head = replace(origin(game), record=previous)
        return chain_hash(head, record.kind, record.ticket, record.version, data)

    aliases: dict[str, str] = {}
    last_stored = last_copied = origin(game).record
    for stored in records:
        copied = stored
        if aliases or b'"moderator"' in bytes(stored.data):
            fields = msgspec.json.decode(stored.data)
            if stored.hash != hash_after(last_stored, stored, canonical_json(fields)):
                # A new hash would pass a damaged record off as sound.
                raise DamagedLog(game, stored.seq, "its hash does not match")
            if moderator := fields.get("moderator"):
                fields["moderator"] = aliases.setdefault(moderator, f"{ALIAS_PREFIX}{stored.seq}")
            data = canonical_json(fields)
            hash = hash_after(last_copied, stored, data)
            copied = replace(stored, data=msgspec.Raw(data), hash=hash)
        yield copied
        last_stored, last_copied = stored, copied
