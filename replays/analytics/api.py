"""The analysts' API: the paged events, and the console's queries."""

from dataclasses import asdict
from functools import wraps
from threading import Event
from typing import Any
from uuid import UUID

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from piles_backend.server.limits import throttle

from . import console
from .filters import RowFilter, TextField
from .logins import connect_to_read
from .paging import page_of
from .selection import Selection
from .spreadsheets import as_csv

TAGS = ["analytics"]


class IsAnalyst(BasePermission):
    message = "This is for analysts. The operator gives the role with `piles grant NAME analyst`."

    def has_permission(self, request: Request, view: APIView) -> bool:
        return getattr(request.user, "is_analyst", False)


class PageFilter(RowFilter):
    after = TextField("GAME_ID:SEQ of the event before the page, as in `next`.")
    limit = serializers.IntegerField(
        default=1000, min_value=1, max_value=5000, help_text="The most events in a page."
    )

    def validate_after(self, typed: str) -> tuple[str, int]:
        game, _, seq = typed.partition(":")
        try:
            return str(UUID(game)), int(seq)
        except ValueError:
            raise serializers.ValidationError("Write it as GAME_ID:SEQ.") from None


class AnalyticsEventPage(serializers.Serializer):
    results = serializers.ListField(
        child=serializers.DictField(), help_text="Rows of the view analytics.events."
    )
    next = serializers.URLField(allow_null=True)


class Events(APIView):
    permission_classes = [IsAnalyst]

    @extend_schema(tags=TAGS, parameters=[PageFilter], responses=AnalyticsEventPage)
    def get(self, request: Request) -> Response:
        """Finished games' events, in the order of game and `seq`."""
        given = PageFilter(data=request.query_params)
        given.is_valid(raise_exception=True)
        filters = dict(given.validated_data)
        after, limit = filters.pop("after", None), filters.pop("limit")
        with connect_to_read() as database:
            rows = page_of(database, Selection(**filters), after, limit + 1)
        link = None
        if len(rows) > limit:
            place = "{game_id}:{seq}".format_map(rows[limit - 1])
            link = replace_query_param(request.build_absolute_uri(), "after", place)
        return Response({"results": rows[:limit], "next": link})


class AnalyticsQuery(serializers.Serializer):
    sql = serializers.CharField(max_length=console.LONGEST_QUERY, trim_whitespace=False)


class AnalyticsResult(serializers.Serializer):
    columns = inline_serializer(
        "AnalyticsColumn",
        {
            "name": serializers.CharField(),
            "number": serializers.BooleanField(),
            "time": serializers.BooleanField(),
            "link": serializers.CharField(allow_null=True, help_text="game or event."),
        },
        many=True,
    )
    rows = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField(allow_null=True))
    )
    cut = serializers.CharField(allow_null=True, help_text="The limit met: rows, size or cells.")
    elapsed_ms = serializers.IntegerField()


class ConsoleView(APIView):
    permission_classes = [IsAnalyst]
    throttle_classes = [throttle("queries")]

    @classmethod
    def as_view(cls, **initkwargs: Any) -> Any:
        """Stops the query when its client goes, whether by Stop, a reload or a closed tab.

        Django tells only an asynchronous view of a disconnection, by cancelling it.
        """
        view = super().as_view(**initkwargs)

        @wraps(view)
        async def stoppable(request: HttpRequest) -> HttpResponse:
            stop = Event()
            try:
                return await sync_to_async(view)(request, stop=stop)
            finally:
                stop.set()

        return stoppable

    def run(self, limits: console.Limits, stop: Event) -> console.Result:
        given = AnalyticsQuery(data=self.request.data)
        given.is_valid(raise_exception=True)
        return console.run_query(given.validated_data["sql"], limits, stop)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, console.QueryError):
            return Response({"code": "bad_query", "detail": str(exc)}, 400)
        if isinstance(exc, console.ConsoleUnavailable):
            return Response({"code": "console_unavailable", "detail": str(exc)}, 409)
        return super().handle_exception(exc)


class Query(ConsoleView):
    @extend_schema(tags=TAGS, request=AnalyticsQuery, responses=AnalyticsResult)
    def post(self, request: Request, stop: Event) -> Response:
        """Runs one query under the read-only login. Values come as text. Hanging up stops it."""
        return Response(asdict(self.run(console.ON_SCREEN, stop)))


class QueryAsCsv(ConsoleView):
    @extend_schema(tags=TAGS, request=AnalyticsQuery, responses={(200, "text/csv"): str})
    def post(self, request: Request, stop: Event) -> HttpResponse:
        """The same as a CSV file, with higher limits. The header `Result-Cut` names a limit met."""
        result = self.run(console.DOWNLOAD, stop)
        name = "piles-query-incomplete.csv" if result.cut else "piles-query.csv"
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        if result.cut:
            headers["Result-Cut"] = result.cut
        return HttpResponse(as_csv(result), "text/csv; charset=utf-8", headers=headers)
