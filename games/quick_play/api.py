from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from piles_backend.server.limits import throttle

from ..api.serializers import GameIdSerializer
from . import matchmaker


class QuickPlayView(APIView):
    throttle_classes = [throttle("tables")]

    @extend_schema(request=None, responses=GameIdSerializer)
    def post(self, request: Request) -> Response:
        """Seats the caller with others who want a game: the same table until it ends or they leave.

        A caller with an API token is a script, and meets only scripts and bots.
        """
        player = request.user.pseudonym  # type: ignore[union-attr]
        return Response({"id": matchmaker.press(player, script=request.auth is not None)})
