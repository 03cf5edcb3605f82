"""The review's routes. They hold seat numbers and codes, and neither names nor words."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.decorators import method_decorator
from django.views.decorators.http import conditional_page
from rest_framework import serializers
from rest_framework.request import Request

from games.api.access import finished_game, seat_number
from replays.viewer.api import ReplayView, answer, documented

from .reading import Comparison, compare, review_of
from .review import Race


class SeatQuery(serializers.Serializer):
    seat = serializers.IntegerField(required=False, help_text="By default, the caller's own.")


@method_decorator(conditional_page, "get")
class ReviewView(ReplayView):
    @documented("review", SeatQuery, Comparison)
    def get(self, request: Request, game_id: UUID) -> HttpResponse:
        """One seat's measures, its key moments and one thing to try next time."""
        game = finished_game(game_id, request.user)
        query = SeatQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        found = review_of(game)
        own = found.seat(query.validated_data.get("seat", seat_number(request.user, game)))
        if own is None:
            seats = [each.seat for each in found.seats]
            why = f"The seats in this game are {seats}." if seats else "This game was never played."
            raise serializers.ValidationError({"seat": [why]})
        return answer(compare(game, found, own, request.user))


@method_decorator(conditional_page, "get")
class RaceView(ReplayView):
    @documented("race", None, Race)
    def get(self, request: Request, game_id: UUID) -> HttpResponse:
        """Each seat's cards in place at 61 evenly spaced times, from the start to the end."""
        return answer(review_of(finished_game(game_id, request.user)).race)
