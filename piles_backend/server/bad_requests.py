"""Refuses a malformed request once, for every route, before Django or Postgres trips over it."""

import json
import re
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core.exceptions import BadRequest
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext
from rest_framework import parsers
from rest_framework.exceptions import ValidationError

SURROGATE = re.compile("[\ud800-\udfff]")
HEADER_ERRORS = (ValueError, TypeError)
"""What Django lets out when a header's parameters are malformed, as in `charset*=bogus''%41`."""


def bad_request(path: str, cause: str) -> HttpResponse:
    if path.startswith("/api/"):
        return JsonResponse({"code": "bad_request", "detail": cause}, status=400)
    return HttpResponse(render_to_string("400.html", {"cause": cause}), status=400)


class Handler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        """Runs them all in the view's thread. Each would otherwise hop there and back, twice."""
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)

    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        """Django reads Content-Type here, which is before any middleware runs."""
        try:
            return super().create_request(scope, body_file)
        except HEADER_ERRORS:
            return None, bad_request(scope["path"], "The Content-Type header is malformed.")


class BadRequestMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # Postgres's text cannot hold a NUL, so such a cookie names no session.
        request.COOKIES = {
            name: value for name, value in request.COOKIES.items() if "\0" not in value
        }
        if "%00" in request.META.get("QUERY_STRING", ""):
            return bad_request(request.path, gettext("The address holds a NUL character."))
        try:
            _ = request.accepted_types
        except HEADER_ERRORS:
            return bad_request(request.path, "The Accept header is malformed.")
        try:
            _ = request.GET
            # The API must read only JSON, and would accept a form that had been parsed here.
            if not request.path.startswith("/api/"):
                _ = request.POST
        except (BadRequest, LookupError, *HEADER_ERRORS):
            return bad_request(request.path, gettext("The form is malformed, or is not in UTF-8."))
        return None


class JSONParser(parsers.JSONParser):
    """JSON can spell half a character, such as "\\ud800", which cannot be stored or sent back."""

    def parse(self, *args: Any, **kwargs: Any) -> Any:
        data = super().parse(*args, **kwargs)
        for field, value in data.items() if isinstance(data, dict) else ():
            if half := SURROGATE.search(json.dumps([field, value], ensure_ascii=False)):
                problem = f"This holds only half a character (U+{ord(half[0]):04X})."
                raise ValidationError({SURROGATE.sub("?", field): [problem]})
        return data
