"""What every page and API answer passes through."""

import logging

import psycopg
import redis
from django import db
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.middleware.gzip import GZipMiddleware
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.log.store import Unavailable
from piles_backend.server.limits import address_of, hit_fail_open
from piles_backend.server.turns import Busy

logger = logging.getLogger(__name__)

OUTAGES = (Unavailable, db.OperationalError, psycopg.OperationalError, redis.RedisError)
PROBES = ("/healthz", "/metrics")


class PolicyMiddleware(MiddlewareMixin):
    """Refuses unknown host names with advice, and confines pages to this server's own content."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            advice = "This server does not go by that name. Its owner can set PILES_PUBLIC_ORIGIN."
            return HttpResponse(advice, status=400, content_type="text/plain")
        return None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        response.setdefault("Content-Security-Policy", settings.CONTENT_POLICY)
        response.setdefault("Permissions-Policy", "camera=(), geolocation=(), microphone=()")
        return response


class PageRateMiddleware(MiddlewareMixin):
    """Counts pages by address, before they cost a query. The API's views count for themselves."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path.startswith("/api/") or request.path in PROBES:
            return None
        if seconds := hit_fail_open("pages", address_of(request)):
            page = render_to_string("429.html")
            return HttpResponse(page, status=429, headers={"Retry-After": str(seconds)})
        return None


class CompressionMiddleware(GZipMiddleware):
    """Compresses whole answers to GET requests.

    Django pads them and masks the CSRF token against BREACH; API tokens come only in answer to a
    POST. Streams are left alone, because Django would make each chunk a gzip file of its own.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if request.method != "GET" or response.streaming:
            return response
        return super().process_response(request, response)


class OutageMiddleware(MiddlewareMixin):
    """Answers 503 while Postgres or Redis is away or a line is full, so that clients try again."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OUTAGES):
            logger.warning("Cannot answer a request: %s", error)
        elif not isinstance(error, Busy):
            return None
        return unavailable(request)


def unavailable(request: HttpRequest) -> HttpResponse:
    message = _("The server is having a break. Please try again in a moment.")
    response = (
        JsonResponse({"code": "unavailable", "detail": message})
        if request.path.startswith("/api/")
        else HttpResponse(render_to_string("503.html"))
    )
    response.status_code = 503
    response["Retry-After"] = "1"
    if request.method == "GET" and request.path.startswith("/games/"):
        response["Refresh"] = "2"  # A party sends phones here, and their game will not wait.
    return response
