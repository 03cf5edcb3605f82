"""The API for reports."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.access import any_game
from games.api.serializers import Choice
from games.rules.options import MAX_PLAYERS
from piles_backend.server.limits import throttle

from ..access import own_seat, player_of
from ..api import PAGE, ModeratorView, Pages, for_moderators
from ..models import Report
from ..queue import PAGE_SIZE, STATUSES
from ..serializers import ClaimSerializer, Page, ReasonSerializer, checked
from . import filing, judging, queue


class NewReportSerializer(s.Serializer):
    seat = s.IntegerField(min_value=0, max_value=MAX_PLAYERS - 1)
    reason = Choice(Report.Reason.values)


class OwnReportSerializer(NewReportSerializer):
    id = s.UUIDField()
    game = s.UUIDField(source="game_id")
    opened_at = s.DateTimeField()
    outcome = s.CharField(help_text=f"Empty while open, then: {', '.join(Report.Outcome.values)}.")


class ReportSerializer(OwnReportSerializer):
    player = s.CharField(help_text="The pseudonym of whoever had the seat at the time.")
    name = s.CharField(help_text="As the table saw it then. Empty for an erased account.")
    signs = s.ListField(child=s.CharField(), help_text="Only in a report by the server.")
    closed_at = s.DateTimeField(allow_null=True)


class ReportPageSerializer(Page):
    results = ReportSerializer(many=True)


class ReportCaseSerializer(s.Serializer):
    count = s.IntegerField(help_text="Of the open reports that you may judge.")
    results = ReportSerializer(many=True, help_text=f"The oldest {PAGE_SIZE} of them.")
    revision = s.CharField(help_text="It changes when they do.")
    claim = ClaimSerializer(allow_null=True)


class ReportFilterSerializer(s.Serializer):
    status = Choice(list(STATUSES), default="waiting")


class CloseReportsSerializer(ReasonSerializer):
    outcome = Choice(Report.Outcome.values)
    reports = s.ListField(
        child=s.UUIDField(),
        required=False,
        allow_empty=False,
        error_messages={"empty": "Choose at least one report."},
        help_text="Without it, all of the player's open reports that you may judge.",
    )


def _case(request: Request, pseudonym: str) -> Response:
    return Response(ReportCaseSerializer(queue.case_of(pseudonym, player_of(request))).data)


@extend_schema(tags=["reports"])
class GameReports(APIView):
    def get_throttles(self) -> Any:
        return [*super().get_throttles(), throttle("reports")()]

    @extend_schema(request=NewReportSerializer, responses={201: OwnReportSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Reports another person at your table to the moderators. A repeat gets the same report."""
        game, reporter = any_game(id), player_of(request)
        own_seat(game, reporter)
        report = filing.report_seat(game, reporter, **checked(NewReportSerializer, request.data))
        return Response(OwnReportSerializer(report).data, 201)


@for_moderators
class Reports(ModeratorView):
    @extend_schema(parameters=[ReportFilterSerializer, PAGE], responses=ReportPageSerializer)
    def get(self, request: Request) -> Response:
        """Reports, oldest first, except those about you or from your own games."""
        wanted, pages = checked(ReportFilterSerializer, request.query_params), Pages()
        page = pages.paginate_queryset(queue.with_status(player_of(request), **wanted), request)
        return pages.get_paginated_response(ReportSerializer(page, many=True).data)


@for_moderators
class PlayerReports(ModeratorView):
    @extend_schema(responses=ReportCaseSerializer)
    def get(self, request: Request, pseudonym: str) -> Response:
        """One player's open reports, and who holds them."""
        return _case(request, pseudonym)


@for_moderators
class ClaimReports(ModeratorView):
    @extend_schema(request=None, responses=ReportCaseSerializer)
    def post(self, request: Request, pseudonym: str) -> Response:
        """Takes a player's reports for 15 minutes. 409 if another moderator holds them."""
        judging.claim(pseudonym, player_of(request))
        return _case(request, pseudonym)


@for_moderators
class Release(ModeratorView):
    @extend_schema(request=None, responses=ReportCaseSerializer)
    def post(self, request: Request, pseudonym: str) -> Response:
        """Gives up your claim."""
        judging.release(pseudonym, player_of(request))
        return _case(request, pseudonym)


@for_moderators
class Close(ModeratorView):
    @extend_schema(request=CloseReportsSerializer, responses=ReportSerializer(many=True))
    def post(self, request: Request, pseudonym: str) -> Response:
        """Closes reports with one outcome, and carries it out. A repeat gets 409."""
        form = checked(CloseReportsSerializer, request.data)
        closed = judging.close(pseudonym, player_of(request), **form)
        return Response(ReportSerializer(closed, many=True).data)
