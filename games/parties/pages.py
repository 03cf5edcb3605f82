"""A party's pages. Whatever changes while one is open reaches it through the socket."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ..accounts.models import pseudonym_of
from ..pages.invitations import invitation
from ..pages.table import table_files
from ..rules.options import MAX_PLAYERS, MIN_PLAYERS
from ..rules.refusals import Refused
from . import actions, lookups, tables
from . import results as record
from .log import DamagedParty, code_of
from .models import Party
from .overview import Overview
from .rules.events import MAX_MEMBERS, MAX_ROUND_MINUTES, MAX_ROUNDS
from .sentences import REFUSALS

LISTED_PARTIES = 20


@require_safe
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    parties = lookups.parties_of(request.user)[:LISTED_PARTIES]
    return render(request, "parties/start.html", {"parties": parties, "most": MAX_MEMBERS})


@require_safe
@never_cache
def party(request: HttpRequest, id: UUID) -> HttpResponse:
    found = get_object_or_404(Party, id=id)
    if found.organiser != pseudonym_of(request.user):
        return render(request, "parties/member.html", {"party": found, "files": table_files()})
    choices = {
        "sizes": range(MIN_PLAYERS, MAX_PLAYERS + 1),
        "minutes": range(1, MAX_ROUND_MINUTES + 1),
        "counts": range(1, MAX_ROUNDS + 1),
    }
    return render(request, "parties/organiser.html", _inviting(request, found) | choices)


@require_safe
@never_cache
def screen(request: HttpRequest, id: UUID) -> HttpResponse:
    found = get_object_or_404(Party, id=id)
    return render(request, "parties/screen.html", _inviting(request, found))


@require_safe
@never_cache
def results(request: HttpRequest, id: UUID) -> HttpResponse:
    overview, player = _overview(id), pseudonym_of(request.user)
    context = {
        "party": {"id": id, "code": code_of(id)},
        "lines": record.lines(overview, player),
        "rounds": record.games(overview, player),
        "player": player,
    }
    return render(request, "parties/results.html", context)


def _inviting(request: HttpRequest, party: Party) -> dict[str, Any]:
    """The link is the short one, whose QR code can be scanned from further away."""
    return {"party": party, "invitation": invitation(request, f"/join/{party.code}")}


def _overview(party: UUID) -> Overview:
    try:
        head = actions.find(party)
    except Refused as refusal:
        raise Http404(REFUSALS[refusal.code][1]) from refusal
    except DamagedParty as damage:
        raise Http404(REFUSALS["party_damaged"][1]) from damage
    return Overview.of(head, tables.phases_in(head))
