"""The administrator's page for a request to erase a player."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import DELETION, LogEntry
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from . import actions
from .models import Player
from .search import MAX_QUERY, FoundPlayer, find_players, players_of

LISTED = 50
ERASE = "players.delete_player"


@admin.site.admin_view
def find(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("q", "").strip()
    _require_right(request)
    matches = find_players(typed)
    return _page(
        request,
        typed=typed,
        max_query=MAX_QUERY,
        count=len(matches),
        found=players_of(matches[:LISTED]),
    )


@admin.site.admin_view
def erase(request: HttpRequest, pk: int) -> HttpResponse:
    _require_right(request)
    found = players_of([FoundPlayer(pk, exact=True)])
    if found and request.method != "POST":
        return _page(request, found=found, confirming=True)
    if found:
        _erase(found[0][1], by=request.user.pk)
    # Also after a second click, or when somebody else was quicker.
    messages.success(request, "That player is erased.")
    return redirect("find_player")


@transaction.atomic
def _erase(player: Player, by: Any) -> None:
    LogEntry.objects.create(user_id=by, object_repr=actions.ERASED, action_flag=DELETION)
    actions.erase(player)


def _require_right(request: HttpRequest) -> None:
    if not request.user.has_perm(ERASE):
        raise PermissionDenied("Only an administrator can erase a player.")


def _page(request: HttpRequest, **context: object) -> HttpResponse:
    context = {**admin.site.each_context(request), "title": "Erase a player", **context}
    return render(request, "admin/players/erase.html", context)
