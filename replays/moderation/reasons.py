"""Reasons, kept beside the log so that they can be erased, and tied to it by a salted digest."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from hashlib import sha256
from typing import Literal, NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef
from django.db.models.fields.json import KT
from django.utils import timezone

from games.accounts.models import Player
from games.log.models import Event
from games.rules.refusals import Refused

from .models import StoredReason

PENDING_LIMIT = timedelta(hours=1)


class Reason(NamedTuple):
    state: Literal["intact", "erased", "altered", "private"]
    text: str | None = None


ERASED = Reason("erased")
ALTERED = Reason("altered")
PRIVATE = Reason("private")


def keep(game_id: str | UUID, text: str) -> str:
    """Saves a reason that no account wrote, and returns the digest for its event."""
    return _save(game_id, text, author=None, pending_since=None).digest


@contextmanager
def kept_for_event(game_id: str | UUID, text: str, author: Player) -> Iterator[str]:
    """Saves the reason first, so that no event is ever without it, and yields its digest.

    After any failure but a refusal the event may yet be committed, so it waits for `sweep`.
    """
    stored = _save(game_id, text, author=author, pending_since=timezone.now())
    try:
        yield stored.digest
    except Refused:
        stored.delete()
        raise
    StoredReason.objects.filter(digest=stored.digest).update(pending_since=None)


def read(digests: Iterable[str]) -> dict[str, Reason]:
    reasons = dict.fromkeys(digests, ERASED)
    for stored in StoredReason.objects.filter(digest__in=list(reasons)):
        intact = _digest(stored.game_id, stored.salt, stored.text) == stored.digest
        reasons[stored.digest] = Reason("intact", stored.text) if intact else ALTERED
    return reasons


def sweep() -> None:
    """Drops the reasons whose event never reached the log."""
    overdue = StoredReason.objects.filter(pending_since__lt=timezone.now() - PENDING_LIMIT)
    event = Event.objects.alias(digest=KT("data__digest")).filter(
        game_id=OuterRef("game_id"), digest=OuterRef("digest")
    )
    overdue.filter(Exists(event)).update(pending_since=None)
    overdue.delete()


def _save(game_id: str | UUID, text: str, **fields: object) -> StoredReason:
    salt = secrets.token_hex(16)
    digest = _digest(game_id, salt, text)
    return StoredReason.objects.create(
        digest=digest, game_id=game_id, salt=salt, text=text, **fields
    )


def _digest(game_id: str | UUID, salt: str, text: str) -> str:
    return sha256(f"{UUID(str(game_id))}|{salt}|{text}".encode()).hexdigest()
