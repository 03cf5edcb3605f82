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

from .models import Words

PENDING_LIMIT = timedelta(hours=1)


class Reason(NamedTuple):
    state: Literal["intact", "erased", "altered"]
    text: str | None = None


ERASED = Reason("erased")
ALTERED = Reason("altered")


def keep(game_id: str | UUID, text: str) -> str:
    """Saves words that no account wrote, and returns the digest for their event."""
    return _save(game_id, text, author=None, pending_since=None).digest


@contextmanager
def kept_for_event(game_id: str | UUID, text: str, author: Player) -> Iterator[str]:
    """Saves the words first, so that no event is ever without them, and yields their digest.

    After any failure but a refusal the event may yet be committed, so they wait for `sweep`.
    """
    words = _save(game_id, text, author=author, pending_since=timezone.now())
    try:
        yield words.digest
    except Refused:
        words.delete()
        raise
    Words.objects.filter(digest=words.digest).update(pending_since=None)


def read(digests: Iterable[str]) -> dict[str, Reason]:
    reasons = dict.fromkeys(digests, ERASED)
    for words in Words.objects.filter(digest__in=list(reasons)):
        intact = _digest(words.game_id, words.salt, words.text) == words.digest
        reasons[words.digest] = Reason("intact", words.text) if intact else ALTERED
    return reasons


def sweep() -> None:
    """Drops the words whose event never reached the log."""
    overdue = Words.objects.filter(pending_since__lt=timezone.now() - PENDING_LIMIT)
    event = Event.objects.alias(digest=KT("data__digest")).filter(
        game_id=OuterRef("game_id"), digest=OuterRef("digest")
    )
    overdue.filter(Exists(event)).update(pending_since=None)
    overdue.delete()


def _save(game_id: str | UUID, text: str, **fields: object) -> Words:
    salt = secrets.token_hex(16)
    digest = _digest(game_id, salt, text)
    return Words.objects.create(digest=digest, game_id=game_id, salt=salt, text=text, **fields)


def _digest(game_id: str | UUID, salt: str, text: str) -> str:
    return sha256(f"{UUID(str(game_id))}|{salt}|{text}".encode()).hexdigest()
