"""The API for disputes and moderation."""

from typing import Any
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
from .access import IsModerator, find_dispute, own_seat, player_of, read_cases
from .cases import GameCases
from .serializers import checked

PAGE = OpenApiParameter("page", int, description=f"From 1, with {queue.PAGE_SIZE} results each.")

for_players = extend_schema(tags=["disputes"])
for_moderators = extend_schema(tags=["moderation"])


class Pages(PageNumberPagination):
    page_size = queue.PAGE_SIZE


class DisputeWriteView(APIView):
    """Disputes and appeals share one limit."""

    def get_throttles(self) -> list[BaseThrottle]:
        writing = [throttle("disputes")()] if self.request.method == "POST" else []
        return [*super().get_throttles(), *writing]


class ModeratorView(APIView):
    permission_classes = (IsModerator,)


def _describe(game: GameCases, dispute: str | UUID, status: int = 200) -> Response:
    return Response(s.DisputeSerializer(game.case_of(dispute).flattened(dispute)).data, status)


def _after(request: Request, dispute: Dispute, state: State, status: int = 200) -> Response:
    return _describe(GameCases(dispute.game_id, state, player_of(request)), dispute.id, status)


@for_players
class GameDisputes(DisputeWriteView):
    @extend_schema(
        operation_id="games_disputes_list", parameters=[PAGE], responses=s.GameDisputesSerializer
    )
    def get(self, request: Request, id: UUID) -> Response:
        """A finished game's disputes, for its players and for moderators."""
        cases = read_cases(any_game(id), player_of(request)).cases()
        pages = Pages()
        every: Any = [case.flattened(dispute.id) for case in cases for dispute in case.disputes]
        page: Any = pages.paginate_queryset(every, request)
        return pages.get_paginated_response(s.DisputeSerializer(page, many=True).data)

    @extend_schema(request=s.NewDisputeSerializer, responses={201: s.DisputeSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Disputes a call, once for each seat: within seven days, and before any ruling."""
        player = player_of(request)
        seat = own_seat(any_game(id), player)
        form = checked(s.NewDisputeSerializer, request.data)
        dispute, state = actions.open_dispute(id, player, seat, **form)
        return _describe(GameCases(id, state, player), dispute, 201)


@for_players
class Disputes(APIView):
    @extend_schema(
        operation_id="disputes_list",
        parameters=[s.QueueFilterSerializer, PAGE],
        responses=s.DisputePageSerializer,
    )
    def get(self, request: Request) -> Response:
        """A moderator's queue of cases, oldest first, or a player's own disputes, newest first."""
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
        page = queue.entries(
            pages.paginate_queryset(cases, request) or [], reader, show_claims=judging
        )
        response = pages.get_paginated_response(s.DisputeEntrySerializer(page, many=True).data)
        response.data.update(counts)
        return response


@for_players
class OneDispute(APIView):
    @extend_schema(responses=s.DisputeSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A dispute with its rulings, for the table's players and for moderators."""
        return _describe(read_cases(find_dispute(id).game, player_of(request)), id)


@for_players
class Appeal(DisputeWriteView):
    @extend_schema(request=s.ReasonSerializer, responses={201: s.DisputeSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Any of the table's players may appeal, once for each case, within seven days."""
        dispute, player = find_dispute(id), player_of(request)
        seat = own_seat(dispute.game, player)
        form = checked(s.ReasonSerializer, request.data)
        return _after(request, dispute, actions.appeal(dispute, player, seat, **form), 201)


@for_moderators
class ClaimCase(ModeratorView):
    @extend_schema(request=None, responses=s.DisputeSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Takes a case for 15 minutes, or renews your claim. 409 if another moderator holds it."""
        dispute = find_dispute(id)
        return _after(request, dispute, actions.claim(dispute, player_of(request)))


@for_moderators
class Release(ModeratorView):
    @extend_schema(request=None, responses=s.DisputeSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Gives up your claim."""
        dispute = find_dispute(id)
        return _after(request, dispute, actions.release(dispute, player_of(request)))


@for_moderators
class Ruling(ModeratorView):
    @extend_schema(request=s.NewRulingSerializer, responses={201: s.DisputeSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Settles all the disputes of a case that you hold or that nobody does."""
        dispute = find_dispute(id)
        form = checked(s.NewRulingSerializer, request.data)
        return _after(request, dispute, actions.rule(dispute, player_of(request), **form), 201)


@for_moderators
class Void(ModeratorView):
    @extend_schema(request=s.ReasonSerializer, responses={204: None})
    def post(self, request: Request, id: UUID) -> Response:
        """Voids a finished game, with or without a dispute. A repeat changes nothing."""
        game = any_game(id)
        actions.void(game.id, player_of(request), **checked(s.ReasonSerializer, request.data))
        return Response(status=204)


@for_moderators
class ActOnAccount(ModeratorView):
    @extend_schema(request=s.ReasonSerializer, responses=s.StandingSerializer)
    def post(self, request: Request, pseudonym: str, kind: accounts.Kind) -> Response:
        """Acts on a player's account, and records it in the audit. A repeat changes nothing."""
        player = get_object_or_404(Player, pseudonym=pseudonym)
        form = checked(s.ReasonSerializer, request.data)
        player = accounts.act_on(player, kind, player_of(request), **form)
        return Response(s.StandingSerializer(player).data)


@for_moderators
class Audit(ModeratorView):
    @extend_schema(parameters=[s.AuditFilterSerializer, PAGE], responses=s.AuditPageSerializer)
    def get(self, request: Request) -> Response:
        """Every act of every moderator, newest first, except in games that you sat in."""
        wanted, pages = checked(s.AuditFilterSerializer, request.query_params), Pages()
        page = pages.paginate_queryset(audit.rows(player_of(request), **wanted), request)
        acts = audit.acts(page or [], player_of(request))
        return pages.get_paginated_response(s.ActSerializer(acts, many=True).data)
