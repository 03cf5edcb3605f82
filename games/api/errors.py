"""How the API words a refusal."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import NotAuthenticated, ParseError, Throttled
from rest_framework.response import Response
from rest_framework.views import exception_handler

from ..accounts.attempts import please_wait
from ..accounts.sessions import SUSPENDED, is_suspended
from ..log.records import DamagedLog
from ..protocol.sentences import sentence_for
from ..rules.refusals import Refused
from .wording import reworded

STATUSES = {
    "no_such_game": 404,
    "no_such_seat": 404,
    "no_such_dispute": 404,
    "no_such_report": 404,
    "barred": 403,
    "not_seated": 403,
    "not_host": 403,
    "own_game": 403,
    "own_ruling": 403,
    "private_only": 400,
    "not_reportable": 400,
    "no_such_call": 400,
    "bad_winner": 400,
}
"""Any other refusal is a 409."""


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refused):
        return Response(
            {"code": error.code, "detail": sentence_for(error.code)}, STATUSES.get(error.code, 409)
        )
    if isinstance(error, DamagedLog):
        detail = _("This game has been set aside: its log is damaged at event %(seq)s.")
        return Response({"code": "game_damaged", "detail": detail % {"seq": error.seq}}, 409)
    if isinstance(error, RecursionError):
        error = ParseError("The JSON is nested too deeply.")
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(response.data, dict) and "detail" in response.data:
        response.data.setdefault("code", getattr(response.data["detail"], "code", "error"))
    response.data = reworded(response.data)
    if isinstance(error, NotAuthenticated) and is_suspended(context["request"]):
        response.data["detail"] = SUSPENDED
    if isinstance(error, Throttled):
        response.data["detail"] = _throttled(error)
    return response


def _throttled(error: Throttled) -> str:
    """Keeps the reason if it is one of ours, without the framework's sentence about the wait."""
    reason = str(error.detail).partition(". ")[0] + "."
    if str(error.detail).startswith(str(error.default_detail)):
        reason = _("That's too many tries for now.")
    return f"{reason} {please_wait(getattr(error, 'wait', None) or 0)}"
