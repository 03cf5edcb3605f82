"""Finding a player from what a parent or a moderator knows of them."""

import re
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Count, Max

from ..log.models import Seat
from .models import Player
from .spelling import plain, spelling

MAX_QUERY = 500

_GAME = re.compile(r"[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}", re.IGNORECASE)
_SEAT = re.compile(r"(?:^|\s)(?:seat|player)?\s*#?(\d{1,2})\W*(?:\s|$)", re.IGNORECASE)


class FoundPlayer(NamedTuple):
    pk: int
    exact: bool
    seat: int | None = None
    """As people count seats, from 1. Only for a match by a game's link."""


def find_players(typed: str) -> list[FoundPlayer]:
    """By a game's link, with or without a seat, or by any part of a name, nickname or username.

    Whole matches come first, and then the newest players.
    """
    typed = typed[:MAX_QUERY]
    if game := _GAME.search(typed):
        seat = _SEAT.search(" ".join(word for word in typed.split() if game[0] not in word))
        return _seated(game[0], int(seat[1]) if seat else None)
    return sorted(_named(typed), key=lambda match: (not match.exact, -match.pk))


def _seated(game: str, seat: int | None) -> list[FoundPlayer]:
    seats = Seat.objects.filter(game_id=game, player__date_joined__isnull=False)
    found = seats.order_by("number").values_list("player__pk", "number")
    return [FoundPlayer(pk, seat is not None, at + 1) for pk, at in found if seat in (None, at + 1)]


def _named(typed: str) -> list[FoundPlayer]:
    """Reads every player, since Postgres cannot tell which spellings look alike."""
    if not (wanted := spelling(typed)):
        return []
    spelt, matches = lru_cache(maxsize=2**15)(spelling), []
    players = Player.objects.values_list("pk", "is_guest", "username", "name", "nickname")
    for pk, is_guest, *names in players.iterator(10_000):
        known = names[1:] if is_guest else names  # A guest's username spells their pseudonym.
        if any(wanted in spelt(each) for each in known):
            matches.append(FoundPlayer(pk, plain(typed) in map(plain, known)))
    return matches


def players_of(matches: list[FoundPlayer]) -> list[tuple[FoundPlayer, Player]]:
    """With `games` and `last_game`, by which to tell namesakes apart."""
    players = Player.objects.annotate(
        games=Count("seats__number"), last_game=Max("seats__game__created_at")
    ).in_bulk([match.pk for match in matches])
    return [(match, players[match.pk]) for match in matches if match.pk in players]
