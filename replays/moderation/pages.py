"""The players' pages about disputes, and the moderators' pages. Their forms post to the API."""

from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe
from rest_framework.serializers import Serializer

from games.accounts.models import MODERATOR, Player
from games.api.access import any_game
from games.log.inhuman import QUICKEST_HUMAN
from games.log.records import DamagedLog
from games.protocol.messages import verdict
from games.rules.state import Call

from ..viewer.recording import recording_of
from . import accounts, audit, evidence, notices, queue
from . import serializers as s
from .access import View, find_dispute, moderators_only, player_of, read_cases, require_impartial
from .case_file import CaseFile, call_row, event_row
from .cases import Case, GameCases
from .names import ERASED_ACCOUNT
from .reports import queue as report_queue
from .reports.evidence import played_games
from .track_record import track_record
from .worklist import Worklist

MOVES_A_PAGE = 200


def _show(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    context = {"max_reason": s.MAX_REASON, "quickest_human": QUICKEST_HUMAN, **context}
    return render(request, f"moderation/{template}.html", context)


def _explains_damage(page: View) -> View:
    @wraps(page)
    def explaining(request: HttpRequest, id: UUID) -> HttpResponse:
        try:
            return page(request, id)
        except DamagedLog as damage:
            return render(request, "moderation/damaged.html", {"damage": damage}, status=409)

    return explaining


def _filters(request: HttpRequest, form: type[Serializer]) -> dict[str, Any]:
    given = form(data=request.GET)
    if not given.is_valid():
        name, (problem, *_) = next(iter(given.errors.items()))
        raise BadRequest(f"{name}: {problem}")
    return given.validated_data


def _cases_to_judge(request: HttpRequest, dispute: UUID) -> GameCases:
    game, moderator = find_dispute(dispute).game, player_of(request)
    require_impartial(game, moderator)
    return read_cases(game, moderator)


def _page(request: HttpRequest, items: Any, size: int = queue.PAGE_SIZE) -> Page:
    return Paginator(items, size).get_page(request.GET.get("page"))


@require_safe
@login_required
@_explains_damage
def game_disputes(request: HttpRequest, id: UUID) -> HttpResponse:
    reader = player_of(request)
    game = read_cases(any_game(id), reader)
    recording, cases = recording_of(id), game.cases()
    every = sorted(game.state.calls, key=lambda call: call.seq)
    places = {str(call.seq): place for place, call in enumerate(every, len(cases))}
    with_chosen = places.get(request.GET.get("call", ""), 0) // queue.PAGE_SIZE + 1
    pages = Paginator([*cases, *every], queue.PAGE_SIZE)
    page = pages.get_page(request.GET.get("page", with_chosen))
    calls = [
        {
            **call_row(call, game),
            "clock_ms": recording.clock_ms[call.seq],
            "verdict": verdict(call),
            "refusal": game.why_not_dispute(call.seq),
            "chosen": request.GET.get("call") == str(call.seq),
        }
        for call in page
        if isinstance(call, Call)
    ]
    if game.seat is not None:
        notices.mark_seen(reader, id, game.state)
    cases = [case for case in page if isinstance(case, Case)]
    return _show(request, "game", game=game, cases=cases, calls=calls, page=page)


@require_safe
@login_required
def own_disputes(request: HttpRequest) -> HttpResponse:
    page = _page(request, queue.opened_by(player_of(request).pseudonym))
    return _show(
        request,
        "own",
        page=page,
        entries=queue.entries(list(page), player_of(request), show_claims=False),
        reports=notices.read_own_reports(player_of(request)),
    )


@require_safe
@moderators_only
def queue_page(request: HttpRequest) -> HttpResponse:
    moderator, wanted = player_of(request), _filters(request, s.QueueFilterSerializer)
    cases = Worklist(moderator, wanted["outcome"], wanted["simulated"])
    counts, page = cases.counts(), _page(request, cases.rows(wanted["status"]))
    return _show(
        request,
        "queue",
        wanted=wanted,
        counts=counts,
        tabs=[(status, label, counts[status]) for status, label in queue.STATUSES.items()],
        outcomes=queue.OUTCOMES,
        page=page,
        entries=cases.entries(list(page), wanted["status"]),
    )


@require_safe
@moderators_only
def next_case(request: HttpRequest) -> HttpResponse:
    if case := Worklist(player_of(request)).next_case():
        key, _, page = case
        return redirect(page, key)
    messages.success(request, "No case is waiting for you.")
    return redirect("moderation")


@require_safe
@moderators_only
@_explains_damage
def case_page(request: HttpRequest, id: UUID) -> HttpResponse:
    game = _cases_to_judge(request, id)
    case = game.case_of(id)
    return _show(
        request,
        "case",
        game=game,
        case=case,
        dispute=case.dispute(id),
        file=CaseFile(recording_of(game.game), game, case.dispute(id)),
        refusal=game.why_not_judge(case.id),
        others=[other for other in game.cases() if other.id != case.id][: queue.PAGE_SIZE],
    )


@require_safe
@moderators_only
@_explains_damage
def moves_page(request: HttpRequest, id: UUID) -> HttpResponse:
    game = _cases_to_judge(request, id)
    dispute, recording = game.case_of(id).dispute(id), recording_of(game.game)
    wanted = _filters(request, s.MoveFilterSerializer)
    page = _page(request, evidence.moves(recording, **wanted)[::-1], MOVES_A_PAGE)
    rows = [event_row(recording, seq, game.seats) for seq in page]
    return _show(request, "moves", game=game, dispute=dispute, wanted=wanted, page=page, rows=rows)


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
        acts=audit.acts(list(page), player_of(request)),
    )


@require_safe
@moderators_only
def player_search(request: HttpRequest) -> HttpResponse:
    typed = _filters(request, s.PlayerSearchSerializer)["q"]
    return _show(request, "players", typed=typed, page=_page(request, accounts.search(typed)))


@require_safe
@moderators_only
def player_page(request: HttpRequest, pseudonym: str) -> HttpResponse:
    """An erased account keeps its page while it has reports, which still need closing."""
    player, moderator = Player.objects.filter(pseudonym=pseudonym).first(), player_of(request)
    reports = report_queue.case_of(pseudonym, moderator)
    closed = report_queue.with_status(moderator, "ruled").filter(player=pseudonym).reverse()
    if not (player or reports.results or closed.exists()):
        raise Http404("There is no such player.")
    played = played_games(pseudonym, moderator, (each.game_id for each in reports.results))
    page = _page(request, queue.opened_by(pseudonym) & queue.open_to(moderator))
    acts = audit.rows(moderator, player=pseudonym)[: queue.PAGE_SIZE]
    return _show(
        request,
        "player",
        pseudonym=pseudonym,
        player=player,
        name=player.name if player else ERASED_ACCOUNT,
        protected=player and accounts.is_protected(player),
        record=track_record(pseudonym, timezone.now()),
        reports=reports,
        closed_reports=closed.select_related("reporter", "game")[: queue.PAGE_SIZE],
        played=played,
        clip=next((game for game in played if game.reported), None),
        page=page,
        entries=queue.entries(list(page), moderator, show_claims=True),
        acts=audit.acts(list(acts), moderator),
    )
