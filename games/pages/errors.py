"""The answer to an address that leads nowhere."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.defaults import page_not_found


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not request.path.startswith("/api/"):
        return page_not_found(request, exception)
    detail = "The API has no such address. /api/schema/ lists those that it has."
    return JsonResponse({"code": "not_found", "detail": detail}, status=404)
