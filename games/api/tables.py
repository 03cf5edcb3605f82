"""What people do around a table. Each is safe to repeat."""

from uuid import UUID, uuid4

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils.crypto import salted_hmac

from ..live.requests import submit
from ..log.models import Event, Game, Seat
from ..rules import commands as c
from ..rules.events import BotAdded
from ..rules.options import MAX_PLAYERS, Level, Options

LISTED_TABLES = 100


def open_tables() -> QuerySet[Game]:
    """The public tables that have a free seat and someone connected, newest first.

    Only each host's newest is listed, so that nobody can push the others off the list.
    """
    host = Seat.objects.filter(game_id=OuterRef("id"), number=OuterRef("host"))
    tables = Game.objects.filter(ended_at=None, phase="lobby", public=True, players__lt=MAX_PLAYERS)
    hosts = Seat.objects.filter(game__in=tables.exclude(workers=[]), number=F("game__host"))
    newest = hosts.order_by("player_id", "-game__created_at").distinct("player_id")
    listed = Game.objects.filter(id__in=newest.values("game_id"))
    named = listed.annotate(host_name=Subquery(host.values("player__nickname")))
    return named.order_by("-created_at")[:LISTED_TABLES]


def create(player: str, options: Options, key: str | None) -> str:
    game = str(secret_id("table", player, key) if key else uuid4())
    submit(game, c.CreateGame(options, player))
    return game


def join(game: UUID, player: str) -> int | None:
    """Help carries over to a rematch, also for someone who comes by its link or its code."""
    earlier = Game.objects.filter(id=game).values("rematch_of")
    before = Seat.objects.filter(game__in=earlier, player_id=player).first()
    seat = submit(game, c.Join(player, help=before.help if before else None)).state.seat_of(player)
    return seat.number if seat else None


def add_bot(game: UUID, player: str, level: Level, key: str | None) -> int | None:
    request = secret_id("bot", player, key).hex[:16] if key else ""
    event = submit(game, c.AddBot(player, level, request=request)).event
    if isinstance(event, BotAdded):
        return event.seat
    added = Event.objects.filter(game_id=game, kind=BotAdded.kind)
    earlier = added.filter(data__request=request) if key else added
    return earlier.values_list("seat", flat=True).order_by("seq").last()


def secret_id(*parts: str) -> UUID:
    """The same for the same parts, yet as hard to guess as a random id."""
    digest = salted_hmac("games.api.tables", "\n".join(parts), algorithm="sha256").digest()
    return UUID(bytes=digest[:16], version=4)
