"""Parties over REST. Every answer but the CSV file is the party as its caller sees it."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from piles_backend.server.limits import throttle

from ..accounts.models import pseudonym_of
from ..api.serializers import HelpSerializer
from ..api.views import IDEMPOTENCY_KEY, valid
from ..rules.options import Help
from ..rules.refusals import Refused
from . import actions, presence, results, tables
from . import serializers as s
from .log import DamagedParty, Head, code_of
from .overview import Overview
from .rules import events as e
from .sentences import REFUSALS


@extend_schema(tags=["parties"], request=None, responses=s.PartySerializer)
class BasePartyView(APIView):
    @property
    def player(self) -> str:
        return pseudonym_of(self.request.user) or ""

    def describe(self, head: Head, status: int = 200) -> Response:
        return Response(Overview.of(head, tables.phases_in(head)).view(self.player), status)

    def handle_exception(self, exc: Exception) -> Response:
        refused = Refused("party_damaged") if isinstance(exc, DamagedParty) else exc
        if isinstance(refused, Refused) and refused.code in REFUSALS:
            status, sentence = REFUSALS[refused.code]
            return Response({"code": refused.code, "detail": sentence}, status)
        return super().handle_exception(exc)


class PartiesView(BasePartyView):
    throttle_classes = [throttle("tables")]

    @extend_schema(
        request=s.PartyOptionsSerializer,
        responses={201: s.PartySerializer},
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """Makes a party. The caller organises it, and is not a player unless they join."""
        options = e.PartyOptions(**valid(s.PartyOptionsSerializer, request.data))
        key = request.headers.get(IDEMPOTENCY_KEY.name)
        return self.describe(actions.create(self.player, options, key), 201)


class PartyView(BasePartyView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    def get(self, request: Request, id: UUID) -> Response:
        """A member who reads it counts as present. Anyone else gets nicknames."""
        head = actions.find(id)
        presence.note(head, [self.player], presence.AFTER_A_REQUEST)
        return Response(Overview.of(*tables.try_to_settle(head)).view(self.player))

    @extend_schema(request=s.PartyOptionsSerializer)
    def patch(self, request: Request, id: UUID) -> Response:
        """Changes options. A round keeps the table size and time that it began with."""
        changes = valid(s.PartyOptionsSerializer, request.data)
        return self.describe(actions.change_options(id, self.player, changes))


class ResultsFileView(BasePartyView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """So that `Accept: text/csv` is not refused. Only an error is JSON."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(responses={(200, "text/csv"): str})
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """The standings, with the points and help of each round. Strangers get nicknames."""
        head = actions.find(id)
        file = results.as_csv(Overview.of(head, tables.phases_in(head)), self.player)
        headers = {"Content-Disposition": f'attachment; filename="piles-party-{code_of(id)}.csv"'}
        return HttpResponse(file, "text/csv; charset=utf-8", headers=headers)


class JoinPartyView(BasePartyView):
    def post(self, request: Request, id: UUID) -> Response:
        """Makes the caller a member, who is seated from the next round on."""
        return self.describe(actions.join(id, self.player))


class MemberView(BasePartyView):
    @extend_schema(responses={200: s.PartySerializer})
    def delete(self, request: Request, id: UUID, member: int) -> Response:
        """Removes a member, who then cannot join. For the organiser."""
        return self.describe(actions.remove(id, self.player, member))

    def put(self, request: Request, id: UUID, member: int) -> Response:
        """Lets a removed member back in, with their points. For the organiser."""
        return self.describe(actions.do(id, e.MemberReadmitted(self.player, member)))


class MemberHelpView(BasePartyView):
    @extend_schema(request=HelpSerializer)
    def put(self, request: Request, id: UUID, member: int) -> Response:
        """Replaces a member's help, from the next round on. For the organiser."""
        help = Help(**valid(HelpSerializer, request.data)) or None
        return self.describe(actions.do(id, e.HelpChanged(self.player, member, help)))


class RoundsView(BasePartyView):
    @extend_schema(request=s.RoundSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Seats everyone who is present, unless a round is under way. For the organiser."""
        number = valid(s.RoundSerializer, request.data).get("round")
        return self.describe(actions.start_round(id, self.player, number))


class OrderView(BasePartyView):
    order: Callable[[str], e.Act] = e.PartyEnded

    def post(self, request: Request, id: UUID) -> Response:
        """`pause`, `resume` or `stop` every table, or `end` the party. For the organiser."""
        return self.describe(actions.do(id, self.order(self.player)))
