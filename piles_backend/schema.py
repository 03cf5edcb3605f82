"""The API's OpenAPI schema."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request

from piles_backend.server.answer_cache import cached_answer
from piles_backend.server.turns import Turns

_turns = Turns(at_once=1, waiting=64)  # Generating it is not safe in two threads.


@cache
def _schema() -> dict[str, Any]:
    """With no request and no version, so that the first caller shapes nothing."""
    return SchemaGenerator().get_schema(public=True)


@cache
def _rendered(renderer: Any) -> bytes:
    return renderer().render(_schema(), renderer_context={})


class SchemaView(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        renderer: Any = type(request.accepted_renderer)
        kind = f"{renderer.media_type}; charset=utf-8"
        return cached_answer(request, None, lambda: _rendered(renderer), _turns, kind)
