from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from .formula import SETTLED_AFTER
from .leaderboard import ACTIVE_WITHIN, leaderboard


@require_safe
def leaders(request: HttpRequest) -> HttpResponse:
    context = {
        "places": leaderboard(request.user),
        "games": SETTLED_AFTER,
        "days": ACTIVE_WITHIN.days,
    }
    return render(request, "ratings/leaderboard.html", context)
