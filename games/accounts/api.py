"""Guests and one's own profile, as JSON."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth import get_user
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from piles_backend.server.bad_requests import JSONParser
from piles_backend.server.limits import throttle

from . import actions, history, sessions
from . import serializers as s
from .idempotency import guest_pseudonym
from .models import Player

PROFILE_PARTS: list[Callable[[Player], dict[str, Any]]] = []
"""Apps above this one add their fields to `GET /api/me/` here."""


class PlayerRequest(Request):
    user: Player


@extend_schema(tags=["players"])
class GuestsView(APIView):
    authentication_classes = ()
    permission_classes = ()
    throttle_classes = (throttle("guests"),)
    # Scripts have no CSRF token. What keeps another site from signing a browser in here is that
    # only JSON is read, which a browser will not send across origins without our consent.
    parser_classes = (JSONParser,)

    @extend_schema(request=s.GuestSerializer, responses={201: s.GuestSerializer})
    def post(self, request: Request) -> Response:
        """Make a guest, with a token for scripts and a session cookie for browsers.

        Tries with the same name and random `Idempotency-Key`, of 32 characters or more, make one.
        """
        if notice := sessions.suspension_notice(request._request):
            raise PermissionDenied({"code": "suspended", "detail": notice})
        asked = s.GuestSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        name = asked.validated_data.get("name") or ""
        pseudonym = guest_pseudonym(request.headers.get("Idempotency-Key", ""), name)
        # A page left open in a second tab must not sign out the guest who plays in the first.
        playing = get_user(request._request) if "X-CSRFToken" in request.headers else None
        if isinstance(playing, Player) and playing.pseudonym != pseudonym:
            detail = _("This browser is already playing as %(name)s. Please reload the page.") % {
                "name": playing.name
            }
            return Response({"code": "already_playing", "detail": detail}, 409)
        guest, token = actions.create_guest(name, pseudonym)
        sessions.start_guest_session(request._request, guest)
        return Response({"name": guest.name, "nickname": guest.nickname, "token": token.key}, 201)


@extend_schema(tags=["players"])
class ProfileView(APIView):
    serializer_class = s.ProfileSerializer

    def get(self, request: PlayerRequest) -> Response:
        """Your name, roles and totals."""
        return Response(_profile(request.user))

    def patch(self, request: PlayerRequest) -> Response:
        """Change your name, or with null go by your nickname."""
        asked = s.ProfileSerializer(
            data=request.data, partial=True, context={"player": request.user}
        )
        asked.is_valid(raise_exception=True)
        if "name" in asked.validated_data:
            actions.rename(request.user, asked.validated_data["name"] or "")
        return Response(_profile(request.user))


@extend_schema(tags=["players"])
class NicknameView(APIView):
    @extend_schema(request=None, responses=s.ProfileSerializer)
    def post(self, request: PlayerRequest) -> Response:
        """Spin another nickname."""
        actions.spin_nickname(request.user)
        return Response(_profile(request.user))


class PastGamePages(PageNumberPagination):
    page_size = history.PAGE_SIZE


@extend_schema(tags=["players"])
class PastGamesView(GenericAPIView):
    serializer_class = s.PastGameSerializer
    pagination_class = PastGamePages

    @extend_schema(operation_id="me_games_list", responses=s.PastGameSerializer(many=True))
    def get(self, request: PlayerRequest) -> Response:
        """Your finished games, newest first."""
        page = self.paginate_queryset(history.past_seats(request.user)) or []
        games = s.PastGameSerializer(history.describe(page), many=True)
        return self.get_paginated_response(games.data)


def _profile(player: Player) -> dict[str, Any]:
    return {
        "name": player.name,
        "nickname": player.nickname,
        "username": None if player.is_guest else player.username,
        "guest": player.is_guest,
        "roles": player.roles,
        "totals": history.totals(player),
        **{key: value for part in PROFILE_PARTS for key, value in part(player).items()},
    }
