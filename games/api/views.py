from typing import Any
from uuid import UUID

import msgspec
from django.db.models import Prefetch, prefetch_related_objects
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from piles_backend.server.answer_cache import cached_answer
from piles_backend.server.limits import throttle
from piles_backend.server.turns import Turns

from ..live.requests import submit
from ..log import codes, history
from ..log.models import Seat
from ..log.records import time_of
from ..rules import commands as c
from ..rules.options import Options
from . import rematches, tables
from . import serializers as s
from .access import any_game, finished_game, game_with_code, may_judge, plays_or_moderates
from .seal import copy_for

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key", str, "header", description="A repeat with the same key changes nothing."
)

_reading_logs = Turns(at_once=2, waiting=64)


def _player(request: Request) -> str:
    return request.user.pseudonym  # type: ignore[union-attr]


def valid(serializer: Any, data: Any) -> dict[str, Any]:
    checked = serializer(data=data or {})  # An empty form would read as unticked boxes.
    checked.is_valid(raise_exception=True)
    return checked.validated_data


def _describe(request: Request, id: str | UUID) -> Any:
    game = any_game(id)
    prefetch_related_objects([game], Prefetch("seats", Seat.objects.order_by("number")))
    return s.GameSerializer(game, context={"request": request}).data


class GamesView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    def get_throttles(self) -> list[BaseThrottle]:
        return [throttle("tables" if self.request.method == "POST" else "requests")()]

    @extend_schema(operation_id="games_list", responses=s.OpenTablesSerializer)
    def get(self, request: Request) -> Response:
        """Lists the public tables that have a free seat."""
        return Response(s.OpenTablesSerializer({"results": tables.open_tables()}).data)

    @extend_schema(
        request=s.OptionsSerializer, responses={201: s.GameSerializer}, parameters=[IDEMPOTENCY_KEY]
    )
    def post(self, request: Request) -> Response:
        """Makes a table, with the caller as its host in seat 0."""
        options = Options(**valid(s.OptionsSerializer, request.data))
        game = tables.create(_player(request), options, request.headers.get(IDEMPOTENCY_KEY.name))
        return Response(_describe(request, game), 201)


class GameView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(responses=s.GameSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Once a game is over, only its players and the moderators get its names."""
        return Response(_describe(request, id))

    @extend_schema(request=s.OptionsSerializer, responses=s.GameSerializer)
    def patch(self, request: Request, id: UUID) -> Response:
        """Changes options. For the host, before the deal."""
        game = any_game(id)
        options = {name: getattr(game, name) for name in Options.__struct_fields__}
        options |= valid(s.OptionsSerializer, request.data)
        submit(id, c.SetOptions(_player(request), Options(**options)))
        return Response(_describe(request, id))


class JoinView(APIView):
    @extend_schema(request=None, responses=s.SeatNumberSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Takes a seat, the same one if repeated. 409 when the table is full or has begun."""
        return Response({"seat": tables.join(id, _player(request))})


class LeaveView(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, id: UUID) -> Response:
        """Frees the seat in the lobby. In a game, a stand-in plays until the caller acts again."""
        submit(id, c.Leave(_player(request)))
        return Response(status=204)


class BotsView(APIView):
    @extend_schema(
        request=s.BotSerializer,
        responses={201: s.SeatNumberSerializer},
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Seats a bot, which is always ready. For the host."""
        level = valid(s.BotSerializer, request.data)["level"]
        key = request.headers.get(IDEMPOTENCY_KEY.name)
        return Response({"seat": tables.add_bot(id, _player(request), level, key)}, 201)


class SeatView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID, seat: int) -> Response:
        """Removes a bot, or a player, who then cannot join. For the host, before the deal."""
        submit(id, c.RemoveSeat(_player(request), seat))
        return Response(status=204)


class RemovalView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID, removal: int) -> Response:
        """Lets a removed player join again, by the `seq` of their removal. For the host."""
        submit(id, c.Readmit(_player(request), removal))
        return Response(status=204)


class RematchView(APIView):
    throttle_classes = [throttle("tables")]

    @extend_schema(request=None, responses=s.GameIdSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Seats one of a finished game's players at its rematch. 409 once that has begun."""
        return Response({"id": rematches.join(id, request.user)})


class CodeView(APIView):
    permission_classes = [AllowAny]
    throttle_classes = [throttle("codes")]

    @extend_schema(responses=s.CodeSerializer)
    def get(self, request: Request, code: str) -> Response:
        """Finds the unfinished game that has this join code, or with `party` the party."""
        if party := codes.party_with_code(code):
            return Response({"id": party, "party": True})
        return Response({"id": game_with_code(code).id})


class EventsView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(parameters=[s.PagingSerializer], responses=s.EventPageSerializer)
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """A finished game's log, in order. 403 until the game ends."""
        game = finished_game(id, request.user)
        asked, length = valid(s.PagingSerializer, request.query_params), history.length(id)

        def page() -> bytes:
            records, following = copy_for(request.user, game, **asked).records, None
            if records and (last := records[-1].seq) < length:
                following = replace_query_param(request.build_absolute_uri(), "after", last)
            results = [{**msgspec.structs.asdict(it), "at": time_of(it.ticket)} for it in records]
            return msgspec.json.encode({"results": results, "next": following})

        rights = plays_or_moderates(request.user, game), may_judge(request.user, game)
        return cached_answer(request, (length, rights), page, _reading_logs)
