from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ..rules.rulesets import CURRENT
from ..rules.timing import DAY, MINUTE, SECOND

TIMES = {
    "seconds": {
        "verification": CURRENT.verification // SECOND,
        "away": CURRENT.away_limit // SECOND,
        "idle": CURRENT.idle_limit // SECOND,
    },
    "minutes": {
        "pause": CURRENT.pause_limit // MINUTE,
        "game": CURRENT.time_limit // MINUTE,
        "stalemate": (CURRENT.stalemate or 0) // MINUTE,
        "abandonment": CURRENT.abandonment // MINUTE,
    },
    "dispute_days": CURRENT.dispute_window // DAY,
}


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "games/rules.html", TIMES)
