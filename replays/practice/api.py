from typing import Any, cast
from uuid import UUID

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle
from rest_framework.views import APIView

from games.accounts.models import Player, pseudonym_of
from games.api.access import finished_game
from games.api.serializers import GameIdSerializer
from games.api.views import IDEMPOTENCY_KEY
from games.pages.invitations import invitation
from piles_backend.server.limits import throttle

from ..viewer.api import MomentQuery
from ..viewer.recording import recording_of
from ..viewer.schema import schema_of
from . import daily, scores, tries


class PlaySerializer(MomentQuery):
    seat = serializers.IntegerField(help_text="The seat to take. Bots take the others.")
    seq = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=0,
        help_text="Begin after this event. By default, from the deal.",
    )

    def validate_seq(self, seq: Any) -> Any:
        return seq if seq is None else super().validate_seq(seq)


class DareSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    url = serializers.URLField(help_text="The link to give to a friend.")


class Tries(msgspec.Struct):
    results: list[scores.Compared]


def _user(request: Request) -> Player:
    return cast(Player, request.user)


def _key(request: Request) -> str:
    return request.headers.get(IDEMPOTENCY_KEY.name, "")


class MakesTables(APIView):
    def get_throttles(self) -> list[BaseThrottle]:
        return [throttle("tables" if self.request.method == "POST" else "requests")()]


class PlayView(MakesTables):
    @extend_schema(
        request=PlaySerializer, responses={201: GameIdSerializer}, parameters=[IDEMPOTENCY_KEY]
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        """Starts a game against bots from a finished game's deal, or from a moment of it."""
        recording = recording_of(finished_game(game_id, request.user).id)
        form = PlaySerializer(data=request.data, context={"recording": recording})
        form.is_valid(raise_exception=True)
        seq, seat = form.validated_data.get("seq"), form.validated_data["seat"]
        game = tries.play_from(recording, seq, seat, _user(request), _key(request))
        return Response({"id": game}, 201)


class TriesView(APIView):
    @extend_schema(responses={200: schema_of(Tries)})
    def get(self, request: Request, game_id: UUID) -> Response:
        """The caller's tries of this game's deal, and those of their dares, best first."""
        game = finished_game(game_id, request.user)
        deal = tries.digest_of(tries.opening_of(recording_of(game.id)))
        return Response(msgspec.to_builtins(Tries(scores.compare(deal, _user(request), game))))


class DareView(MakesTables):
    @extend_schema(request=None, responses={201: DareSerializer})
    def post(self, request: Request, game_id: UUID) -> Response:
        """Makes the link that dares a friend to play the caller's seat of a finished game."""
        dare = tries.make_dare(game_id, _user(request))
        url = invitation(request._request, f"/dares/{dare.id}/")["url"]
        return Response({"id": dare.id, "url": url}, 201)


class AcceptView(MakesTables):
    @extend_schema(request=None, responses={201: GameIdSerializer}, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, dare_id: UUID) -> Response:
        """Starts a game against bots, with the deal and the seat of a dare."""
        game = tries.accept(tries.find_dare(dare_id), _user(request), _key(request))
        return Response({"id": game}, 201)


class DailyView(MakesTables):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(responses={200: schema_of(daily.Day)})
    def get(self, request: Request) -> Response:
        """The caller's streak and game of today's deal. Once that has ended, everyone's times."""
        player = pseudonym_of(request.user)
        return Response(msgspec.to_builtins(daily.day_of(daily.today(), player)))

    @extend_schema(request=None, responses=GameIdSerializer)
    def post(self, request: Request) -> Response:
        """The caller's game of today's deal: a new one the first time, and then the same."""
        return Response({"id": daily.play(_user(request).pseudonym)})
