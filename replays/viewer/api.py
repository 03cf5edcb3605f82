"""The replay's routes. Each answers for a finished game, to anyone who has its link."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

import msgspec
from django.http import HttpResponse, HttpResponseBase
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from games.accounts.naming import names_in
from games.api.access import finished_game
from games.log import history
from games.protocol.views import OPEN_CARDS
from games.rules.cards import GARMENT_OF
from piles_backend.server.answer_cache import cached_answer

from . import game_file
from .download import download
from .frames import Frame, Frames, frame, frames
from .journey import Journey, journey
from .recording import CHECKPOINT_EVERY, PAGE_EVENTS, lane_for, recording_of
from .schema import schema_of
from .timeline import Timeline, timeline

MAX_FRAMES = 500


class EyesQuery(serializers.Serializer):
    seat = serializers.IntegerField(
        required=False, help_text="Only what this seat saw. Without it, every card is open."
    )

    def validate_seat(self, seat: int) -> int:
        seats = [each.number for each in self.context["recording"].head.state.seated()]
        if seat not in seats:
            raise serializers.ValidationError(f"The seats in this game are {seats}.")
        return seat


class MomentQuery(EyesQuery):
    seq = serializers.IntegerField(
        required=False, min_value=0, help_text="The view after this event; by default, the last."
    )

    def validate_seq(self, seq: int) -> int:
        if seq > (last := self.context["recording"].last_seq):
            raise serializers.ValidationError(f"The last event of this game is {last}.")
        return seq


class FramesQuery(MomentQuery):
    count = serializers.IntegerField(
        default=CHECKPOINT_EVERY, min_value=1, max_value=MAX_FRAMES, help_text="How many views."
    )


class PageQuery(EyesQuery):
    after = serializers.IntegerField(
        default=0,
        min_value=0,
        help_text=f"A page covers the {PAGE_EVENTS:,} events after this one, as in `next`.",
    )


class JourneyQuery(PageQuery):
    card = serializers.CharField(help_text="Such as `tshirt-striped:red`.")

    def validate_card(self, card: str) -> str:
        if card.lower() not in GARMENT_OF:
            raise serializers.ValidationError("A card looks like tshirt-striped:red.")
        return card.lower()


def documented(
    name: str, query: type[serializers.Serializer] | None, body: type[msgspec.Struct]
) -> Any:
    problem = {"type": "object", "additionalProperties": True}
    problems = {
        400: "A parameter is wrong. The answer names it.",
        403: "The game has not ended.",
        404: "There is no such game.",
        409: "The game's log is damaged.",
        503: "Too many are reading replays. Try again after `Retry-After`.",
    }
    return extend_schema(
        operation_id=f"replays_{name}",
        tags=["replays"],
        parameters=[query] if query else [],
        responses={
            200: schema_of(body),
            **{status: OpenApiResponse(problem, why) for status, why in problems.items()},
        },
    )


def _replayed(
    request: Request, game_id: UUID, query: type[EyesQuery], make: Callable[..., Any]
) -> HttpResponse:
    """A ruling makes the log longer, and readers differ only in the names that they may see."""
    names = names_in(finished_game(game_id, request.user), request.user)
    events = history.length(game_id)

    def encoded() -> bytes:
        recording = recording_of(game_id)
        form = query(data=request.query_params, context={"recording": recording})
        form.is_valid(raise_exception=True)
        asked, last = dict(form.validated_data), recording.last_seq
        if "seq" in form.fields:
            asked.setdefault("seq", last)
        if "after" in asked:
            after = min(asked.pop("after"), last)
            asked["page"] = range(after + 1, min(after + PAGE_EVENTS, last) + 1)
        body = make(recording=recording, viewer=asked.pop("seat", OPEN_CARDS), names=names, **asked)
        if (page := asked.get("page")) and page[-1] < last:
            body.next = replace_query_param(request.build_absolute_uri(), "after", page[-1])
        return msgspec.json.encode(body)

    return cached_answer(request, (events, sorted(names.items())), encoded, lane_for(events).turns)


def answer(body: msgspec.Struct) -> HttpResponse:
    headers = {"Cache-Control": "private, no-cache"}
    return HttpResponse(msgspec.json.encode(body), "application/json", headers=headers)


class ReplayView(APIView):
    permission_classes = [AllowAny]


class FrameView(ReplayView):
    @documented("view", MomentQuery, Frame)
    def get(self, request: Request, game_id: UUID) -> HttpResponse:
        """The table after one event: as a seat saw it, or with every card open."""
        return _replayed(request, game_id, MomentQuery, frame)


class FramesView(ReplayView):
    @documented("frames", FramesQuery, Frames)
    def get(self, request: Request, game_id: UUID) -> HttpResponse:
        """The table after one event, and the changes made by the events that follow it."""
        return _replayed(request, game_id, FramesQuery, frames)


class TimelineView(ReplayView):
    @documented("timeline", PageQuery, Timeline)
    def get(self, request: Request, game_id: UUID) -> HttpResponse:
        """The events in plain words, with the calls, the absences and each seat's progress."""
        return _replayed(request, game_id, PageQuery, timeline)


class JourneyView(ReplayView):
    @documented("journey", JourneyQuery, Journey)
    def get(self, request: Request, game_id: UUID) -> HttpResponse:
        """Where one card went."""
        return _replayed(request, game_id, JourneyQuery, journey)


class FileView(ReplayView):
    @documented("file", None, game_file.GameFile)
    def get(self, request: Request, game_id: UUID) -> HttpResponseBase:
        """The whole game, without names, as a file that `piles verify` can check."""
        return download(request, finished_game(game_id, request.user))
