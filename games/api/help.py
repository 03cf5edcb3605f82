"""The host's way to even up a game."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ..live.requests import submit
from ..rules.commands import SetHelp
from ..rules.options import Help
from .serializers import HelpSerializer
from .views import valid


class HelpView(APIView):
    @extend_schema(request=HelpSerializer, responses={204: None})
    def put(self, request: Request, id: UUID, seat: int) -> Response:
        """Replaces a seat's help, and asks everyone to get ready again. For the host."""
        help = Help(**valid(HelpSerializer, request.data))
        submit(id, SetHelp(request.user.pseudonym, seat, help))  # type: ignore[union-attr]
        return Response(status=204)
