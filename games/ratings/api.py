"""Ratings as JSON."""

from typing import Any, Literal, get_args
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..accounts.api import PlayerRequest
from ..log.models import Seat
from .current import record_of
from .leaderboard import STEP, leaderboard
from .models import RatedSeat
from .projection import is_rated

Status = Literal["rated", "unrated", "held", "helped", "pending"]


class PlaceSerializer(s.Serializer):
    rank = s.IntegerField()
    name = s.CharField(help_text="The player's nickname.")
    rating = s.IntegerField(help_text=f"Rounded down to a multiple of {STEP}.")
    you = s.BooleanField()


class LeaderboardSerializer(s.Serializer):
    results = PlaceSerializer(many=True)


class RatingChangeSerializer(s.Serializer):
    status = s.ChoiceField(get_args(Status), help_text="`pending` until a moment after the end.")
    change = s.IntegerField(required=False, help_text="After any ruling or refund.")
    rating = s.IntegerField(required=False, help_text="Yours before the game, plus the change.")
    provisional = s.BooleanField(required=False, help_text="Whether your rating still is.")


@extend_schema(tags=["players"])
class LeaderboardView(APIView):
    permission_classes = ()
    serializer_class = LeaderboardSerializer

    def get(self, request: Request) -> Response:
        """The best settled, lately active accounts, and your place if it is lower."""
        return Response(LeaderboardSerializer({"results": leaderboard(request.user)}).data)


@extend_schema(tags=["players"])
class RatingChangeView(APIView):
    serializer_class = RatingChangeSerializer

    def get(self, request: PlayerRequest, game: UUID) -> Response:
        """What a game in which you sat did to your rating."""
        seats = Seat.objects.select_related("game")
        return Response(_change(get_object_or_404(seats, game_id=game, player=request.user)))


def _change(seat: Seat) -> dict[str, Any]:
    game = seat.game
    if not is_rated(game.id):
        return {"status": "unrated"}
    rated = RatedSeat.objects.filter(game=game, number=seat.number).first()
    if rated is None:
        return {"status": "pending"}
    if rated.change is None:
        why = "held" if rated.held else "helped" if rated.helped else "unrated"
        return {"status": why if rated.place else "unrated"}
    return {
        "status": "rated",
        "change": rated.change,
        "rating": rated.before + rated.change,
        "provisional": record_of(seat.player_id or "").provisional,
    }
