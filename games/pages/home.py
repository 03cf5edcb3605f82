"""The home page, and the way from a code to its table."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from piles_backend.server.limits import address_of, allow

from ..accounts.history import unfinished_games
from ..api.access import game_with_code
from ..log import codes
from ..rules.options import MAX_PLAYERS

TABLES_TO_RETURN_TO = 3
PASTED_LINK = re.compile(r"/(?:(?P<page>(?:games|parties)/[\da-f-]{36})|join/(?P<code>\w+))")


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    context = {
        "unfinished": unfinished_games(user)[:TABLES_TO_RETURN_TO] if user.is_authenticated else (),
        "max_players": MAX_PLAYERS,
    }
    return render(request, "games/home.html", context)


@never_cache
@require_safe
def join(request: HttpRequest, code: str = "") -> HttpResponse:
    """Takes a code from the address or from the form, where a whole invitation may be pasted."""
    code = code or request.GET.get("code", "")
    if pasted := PASTED_LINK.search(code):
        if pasted["page"]:
            return redirect(f"/{pasted['page']}/")
        code = pasted["code"]

    def ask(problem: str = "", status: int = 200) -> HttpResponse:
        return render(request, "games/join.html", {"code": code, "problem": problem}, status=status)

    if not code.strip():
        return ask()
    if not allow("codes", address_of(request)):
        return ask(_("Too many tries. Please wait a minute, then try again."), 429)
    if party := codes.party_with_code(code):
        return redirect(f"/parties/{party}/")
    try:
        return redirect(f"/games/{game_with_code(code).id}/")
    except Http404:
        return ask(
            _("No table has that code. Check it with your friend: the game may be over."), 404
        )
