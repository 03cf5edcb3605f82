"""The API for disputes and moderation."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle
from rest_framework.views import APIView

from games.accounts.models import Player
from games.api.access import any_game
from games.log.models import Dispute
from games.rules.state import State
from piles_backend.server.limits import throttle

from . import accounts, actions, audit, queue
from . import serializers as s
from .access import IsModerator, find_case, open_docket, own_seat, player_of
from .cases import Docket
from .serializers import checked

PAGE = OpenApiParameter("page", int, description=f"From 1, with {queue.PAGE_SIZE} results each.")

for_players = extend_schema(tags=["disputes"])
for_moderators = extend_schema(tags=["moderation"])


class Pages(PageNumberPagination):
    page_size = queue.PAGE_SIZE


class Pleading(APIView):
    """Disputes and appeals share one limit."""

    def get_throttles(self) -> list[BaseThrottle]:
        writing = [throttle("disputes")()] if self.request.method == "POST" else []
        return [*super().get_throttles(), *writing]


class Moderating(APIView):
    permission_classes = (IsModerator,)


def _after(request: Request, case: Dispute, state: State, status: int = 200) -> Response:
    docket = Docket(case.game_id, state, player_of(request))
    return Response(s.DisputeSerializer(docket.case(case.id)).data, status)


@for_players
class GameDisputes(Pleading):
    @extend_schema(operation_id="games_disputes_list", responses=s.GameDisputesSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A finished game's disputes, for its players and for moderators."""
        docket = open_docket(any_game(id), player_of(request))
        return Response(s.GameDisputesSerializer({"results": docket.cases()}).data)

    @extend_schema(request=s.NewDisputeSerializer, responses={201: s.DisputeSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Disputes a call: once for each seat and call, within seven days of the game's end."""
        player = player_of(request)
        seat = own_seat(any_game(id), player)
        form = checked(s.NewDisputeSerializer, request.data)
        dispute, state = actions.open_dispute(id, player, seat, **form)
        return Response(s.DisputeSerializer(Docket(id, state, player).case(dispute)).data, 201)


@for_players
class Disputes(APIView):
    @extend_schema(
        operation_id="disputes_list",
        parameters=[s.QueueFilterSerializer, PAGE],
        responses=s.DisputePageSerializer,
    )
    def get(self, request: Request) -> Response:
        """For a moderator the queue, oldest first. For a player their own, newest first."""
        reader, pages = player_of(request), Pages()
        wanted = checked(s.QueueFilterSerializer, request.query_params)
        judging = reader.is_moderator and not wanted["own"]
        counts = {}
        if judging:
            cases = queue.for_moderator(reader, wanted["outcome"], wanted["simulated"])
            counts = {"counts": queue.counts(cases, reader)}
            cases = queue.with_status(cases, reader, wanted["status"])
        else:
            cases = queue.opened_by(reader.pseudonym)
        page = queue.entries(pages.paginate_queryset(cases, request) or [], show_claims=judging)
        response = pages.get_paginated_response(s.DisputeEntrySerializer(page, many=True).data)
        response.data.update(counts)
        return response


@for_players
class OneDispute(APIView):
    @extend_schema(responses=s.DisputeSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A dispute with its rulings, for the table's players and for moderators."""
        docket = open_docket(find_case(id).game, player_of(request))
        return Response(s.DisputeSerializer(docket.case(id)).data)


@for_players
class Appeal(Pleading):
    @extend_schema(request=s.ReasonSerializer, responses={201: s.DisputeSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Any of the table's players may appeal, once for each dispute, within seven days."""
        case, player = find_case(id), player_of(request)
        seat = own_seat(case.game, player)
        form = checked(s.ReasonSerializer, request.data)
        return _after(request, case, actions.appeal(case, player, seat, **form), 201)


@for_moderators
class Claim(Moderating):
    @extend_schema(request=None, responses=s.DisputeSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Takes a case for 15 minutes, or renews your claim. 409 if another moderator holds it."""
        case = find_case(id)
        return _after(request, case, actions.claim(case, player_of(request)))


@for_moderators
class Release(Moderating):
    @extend_schema(request=None, responses=s.DisputeSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Gives up your claim."""
        case = find_case(id)
        return _after(request, case, actions.release(case, player_of(request)))


@for_moderators
class Ruling(Moderating):
    @extend_schema(request=s.NewRulingSerializer, responses={201: s.DisputeSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Settles a case that you hold or that nobody does."""
        case = find_case(id)
        form = checked(s.NewRulingSerializer, request.data)
        return _after(request, case, actions.rule(case, player_of(request), **form), 201)


@for_moderators
class ActOnAccount(Moderating):
    @extend_schema(request=s.ReasonSerializer, responses=s.StandingSerializer)
    def post(self, request: Request, pseudonym: str, kind: accounts.Kind) -> Response:
        """Acts on a player's account, and records it in the audit. A repeat changes nothing."""
        player = get_object_or_404(Player, pseudonym=pseudonym)
        form = checked(s.ReasonSerializer, request.data)
        player = accounts.act_on(player, kind, player_of(request), **form)
        return Response(s.StandingSerializer(player).data)


@for_moderators
class Audit(Moderating):
    @extend_schema(parameters=[s.AuditFilterSerializer, PAGE], responses=s.AuditPageSerializer)
    def get(self, request: Request) -> Response:
        """Every act of every moderator, newest first, except in games that you sat in."""
        wanted, pages = checked(s.AuditFilterSerializer, request.query_params), Pages()
        page = pages.paginate_queryset(audit.rows(player_of(request), **wanted), request)
        acts = audit.acts(page or [])
        return pages.get_paginated_response(s.ActSerializer(acts, many=True).data)
