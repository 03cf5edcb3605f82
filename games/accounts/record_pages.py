"""The profile."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from . import history
from .account_pages import PlayerRequest


@never_cache
@require_safe
@login_required
def profile(request: PlayerRequest) -> HttpResponse:
    pages = Paginator(history.past_seats(request.user), history.PAGE_SIZE)
    page = pages.get_page(request.GET.get("page"))
    context = {
        "totals": history.totals(request.user),
        "page": page,
        "games": history.describe(page),
    }
    return render(request, "accounts/profile.html", context)
