from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ..rules import timing

TIMES = {
    "seconds": {
        "verification": timing.VERIFICATION // timing.SECOND,
        "away": timing.AWAY_LIMIT // timing.SECOND,
        "idle": timing.IDLE_LIMIT // timing.SECOND,
    },
    "minutes": {
        "pause": timing.PAUSE_LIMIT // timing.MINUTE,
        "game": timing.TIME_LIMIT // timing.MINUTE,
        "abandonment": timing.ABANDONMENT // timing.MINUTE,
    },
    "dispute_days": timing.DISPUTE_WINDOW // timing.DAY,
}


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "games/rules.html", TIMES)
