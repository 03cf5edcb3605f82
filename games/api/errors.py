"""How the API words a refusal."""

from typing import Any

from rest_framework.exceptions import ParseError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from ..log.records import DamagedLog
from ..rules.refusals import Refused

STATUSES = {
    "no_such_game": 404,
    "no_such_seat": 404,
    "no_such_dispute": 404,
    "barred": 403,
    "not_seated": 403,
    "not_host": 403,
    "own_game": 403,
    "own_ruling": 403,
    "private_only": 400,
    "no_such_call": 400,
    "bad_winner": 400,
}
"""Any other refusal is a 409."""


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refused):
        return Response({"code": error.code, "detail": str(error)}, STATUSES.get(error.code, 409))
    if isinstance(error, DamagedLog):
        detail = f"This game has been set aside: its log is damaged at event {error.seq}."
        return Response({"code": "game_damaged", "detail": detail}, 409)
    if isinstance(error, RecursionError):
        error = ParseError("The JSON is nested too deeply.")
    response = exception_handler(error, context)
    if response is not None and isinstance(response.data, dict) and "detail" in response.data:
        response.data.setdefault("code", getattr(response.data["detail"], "code", "error"))
    return response
