"""Chooses each request's language: the one picked with the switch, or else the device's."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.cache import patch_vary_headers

from .catalogues import compile_all

ENGLISH_ONLY = (
    "/admin/",
    "/analytics/",
    "/api/analytics/",
    "/api/moderation/",
    "/api/schema/",
    "/moderation/",
)


class LanguageMiddleware(LocaleMiddleware):
    def __init__(self, get_response: Any) -> None:
        compile_all()
        super().__init__(get_response)

    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith(ENGLISH_ONLY):
            request.english_only = True  # type: ignore[attr-defined]
            translation.activate(settings.LANGUAGE_CODE)
        else:
            super().process_request(request)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        patch_vary_headers(response, ["Cookie"])  # Django adds only Accept-Language.
        return super().process_response(request, response)
