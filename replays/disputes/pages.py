"""The players' pages about disputes, and the moderators' pages. Their forms post to the API."""

from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe
from rest_framework.serializers import Serializer

from games.accounts.models import MODERATOR, Player
from games.api.access import any_game
from games.log.records import DamagedLog
from games.protocol.messages import verdict

from ..viewer.recording import recording_of
from . import accounts, audit, evidence, notices, queue
from . import serializers as s
from .access import View, find_case, moderators_only, open_docket, player_of, require_impartial
from .case_file import CaseFile, call_row, line
from .track_record import track_record

MOVES_A_PAGE = 200


def _show(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    context = {"max_reason": s.MAX_REASON, "quickest_human": evidence.QUICKEST_HUMAN, **context}
    return render(request, f"replays/disputes/{template}.html", context)


def _explains_damage(page: View) -> View:
    @wraps(page)
    def explaining(request: HttpRequest, id: UUID) -> HttpResponse:
        try:
            return page(request, id)
        except DamagedLog as damage:
            return render(request, "replays/disputes/damaged.html", {"damage": damage}, status=409)

    return explaining


def _filters(request: HttpRequest, form: type[Serializer]) -> dict[str, Any]:
    given = form(data=request.GET)
    if not given.is_valid():
        name, (problem, *_) = next(iter(given.errors.items()))
        raise BadRequest(f"{name}: {problem}")
    return given.validated_data


def _page(request: HttpRequest, items: Any, size: int = queue.PAGE_SIZE) -> Page:
    return Paginator(items, size).get_page(request.GET.get("page"))


@require_safe
@login_required
@_explains_damage
def game_disputes(request: HttpRequest, id: UUID) -> HttpResponse:
    reader = player_of(request)
    docket = open_docket(any_game(id), reader)
    cases, game = docket.cases(), recording_of(id)
    calls = [
        {
            **call_row(call, docket),
            "clock_ms": game.clock_ms[call.seq],
            "verdict": verdict(call),
            "cases": [case for case in cases if case.call == call.seq],
            "bar": docket.bar_to_disputing(call.seq),
            "chosen": request.GET.get("call") == str(call.seq),
        }
        for call in sorted(docket.state.calls, key=lambda call: call.seq)
    ]
    if docket.seat is not None:
        notices.mark_seen(reader, docket.state)
    return _show(request, "game", docket=docket, calls=calls)


@require_safe
@login_required
def own_disputes(request: HttpRequest) -> HttpResponse:
    page = _page(request, queue.opened_by(player_of(request).pseudonym))
    return _show(request, "own", page=page, entries=queue.entries(list(page), show_claims=False))


@require_safe
@moderators_only
def queue_page(request: HttpRequest) -> HttpResponse:
    moderator, wanted = player_of(request), _filters(request, s.QueueFilterSerializer)
    cases = queue.for_moderator(moderator, wanted["outcome"], wanted["simulated"])
    counts = queue.counts(cases, moderator)
    page = _page(request, queue.with_status(cases, moderator, wanted["status"]))
    return _show(
        request,
        "queue",
        wanted=wanted,
        counts=counts,
        tabs=[(status, label, counts[status]) for status, label in queue.STATUSES.items()],
        outcomes=queue.OUTCOMES,
        page=page,
        entries=queue.entries(list(page), show_claims=True),
    )


@require_safe
@moderators_only
def next_case(request: HttpRequest) -> HttpResponse:
    if case := queue.next_for(player_of(request)):
        return redirect("case", case.id)
    messages.success(request, "No case is waiting for you.")
    return redirect("moderation")


@require_safe
@moderators_only
@_explains_damage
def case_page(request: HttpRequest, id: UUID) -> HttpResponse:
    game, moderator = find_case(id).game, player_of(request)
    require_impartial(game, moderator)
    docket = open_docket(game, moderator)
    case = docket.case(id)
    return _show(
        request,
        "case",
        docket=docket,
        case=case,
        file=CaseFile(recording_of(game.id), docket, case),
        bar=docket.bar_to_judging(case.id),
        others=[other for other in docket.cases() if other.id != case.id],
    )


@require_safe
@moderators_only
@_explains_damage
def moves_page(request: HttpRequest, id: UUID) -> HttpResponse:
    case, moderator = find_case(id), player_of(request)
    require_impartial(case.game, moderator)
    docket, game = open_docket(case.game, moderator), recording_of(case.game_id)
    wanted = _filters(request, s.MoveFilterSerializer)
    page = _page(request, evidence.moves(game, **wanted)[::-1], MOVES_A_PAGE)
    lines = [line(game, seq, docket.seats) for seq in page]
    return _show(request, "moves", docket=docket, case=case, wanted=wanted, page=page, lines=lines)


@require_safe
@moderators_only
def audit_page(request: HttpRequest) -> HttpResponse:
    wanted = _filters(request, s.AuditFilterSerializer)
    page = _page(request, audit.rows(player_of(request), **wanted))
    return _show(
        request,
        "audit",
        wanted=wanted,
        kinds=audit.KINDS,
        moderators=Player.objects.filter(groups__name=MODERATOR).order_by("name"),
        page=page,
        acts=audit.acts(list(page)),
    )


@require_safe
@moderators_only
def player_search(request: HttpRequest) -> HttpResponse:
    typed = _filters(request, s.PlayerSearchSerializer)["q"]
    return _show(request, "players", typed=typed, page=_page(request, accounts.search(typed)))


@require_safe
@moderators_only
def player_page(request: HttpRequest, pseudonym: str) -> HttpResponse:
    player, moderator = get_object_or_404(Player, pseudonym=pseudonym), player_of(request)
    page = _page(request, queue.opened_by(pseudonym) & queue.for_moderator(moderator))
    return _show(
        request,
        "player",
        player=player,
        protected=accounts.is_protected(player),
        record=track_record(pseudonym, timezone.now()),
        page=page,
        entries=queue.entries(list(page), show_claims=True),
        acts=audit.acts(list(audit.rows(moderator, player=pseudonym)[: queue.PAGE_SIZE])),
    )
