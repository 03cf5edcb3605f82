from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.models import Player, pseudonym_of
from games.accounts.naming import seat_names_in
from games.accounts.templatetags.accounts import stopwatch
from games.api.access import finished_game, seat_number
from games.log.embargo import first_tries, is_withheld
from games.log.models import Game
from games.pages.invitations import invitation
from games.protocol.sentences import sentence_for
from games.rules.timing import MINUTE

from ..viewer.recording import recording_of
from . import daily, scores, tries


class Bar(NamedTuple):
    label: str
    players: int
    height: int
    """Out of 100."""
    is_yours: bool


@require_safe
@never_cache
def tries_page(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = finished_game(game_id, request.user)
    if game.dealt_at is None:
        raise Http404(sentence_for("never_dealt"))
    deal = tries.digest_of(tries.opening_of(recording_of(game.id)))
    context = {
        "game": game,
        "you": seat_number(request.user, game),
        "seats": seat_names_in(game, request.user).items(),
        "tries": _compared(request, deal, game),
    }
    return render(request, "practice/tries.html", context)


@require_safe
@never_cache
def dare_page(request: HttpRequest, dare_id: UUID) -> HttpResponse:
    """It shows the maker's nickname and score, and nothing else of their game."""
    dare = tries.find_dare(dare_id)
    context = {
        "dare": dare.id,
        "nickname": dare.player.nickname,
        "score": scores.score_of(dare.game_id, dare.player_id),
        "is_withheld": is_withheld(dare.game.daily, _pseudonym(request)),
        "tries": _compared(request, dare.deal),
    }
    return render(request, "practice/dare.html", context)


@require_safe
@never_cache
def daily_page(request: HttpRequest) -> HttpResponse:
    """Today's deal or, with `?game=`, the day of one of the viewer's own first tries."""
    player = _pseudonym(request)
    day = daily.day_of(_day_asked(request, player), player)
    context: dict[str, Any] = {"day": day, "is_today": day.date == daily.today()}
    if day.score and day.standing:
        context |= {
            "bars": _bars(day.standing, day.score),
            "next_deal": datetime.combine(day.date + timedelta(days=1), time(), UTC),
            "others": day.standing.players - (not day.score.script),
            "line": _line(day, day.score, str(invitation(request, "/daily/")["url"])),
        }
    return render(request, "practice/daily.html", context)


def _pseudonym(request: HttpRequest) -> str | None:
    return pseudonym_of(request.user)


def _compared(request: HttpRequest, deal: str, game: Game | None = None) -> list[scores.Compared]:
    return scores.compare(deal, request.user, game) if isinstance(request.user, Player) else []


def _day_asked(request: HttpRequest, player: str | None) -> date:
    try:
        game = first_tries(player or "").filter(id=UUID(request.GET.get("game", ""))).first()
    except ValueError:
        game = None
    return game.daily if game and game.daily else daily.today()


def _bars(standing: daily.Standing, own: scores.Score) -> list[Bar]:
    counts = [*standing.minutes, standing.unfinished]
    labels = [*map(str, range(daily.LAST_MINUTE)), f"{daily.LAST_MINUTE}+", "✕"]
    yours = labels[-1 if own.time_ms is None else min(own.time_ms // MINUTE, daily.LAST_MINUTE)]
    return [
        Bar(label, count, -(-100 * count // max(*counts, 1)), label == yours)
        for label, count in zip(labels, counts, strict=True)
    ]


def _line(day: daily.Day, score: scores.Score, url: str) -> str:
    """The result as text to send to a friend. It tells nothing of the cards."""
    result = _("%(count)s of 24 cards") % {"count": score.cards_in_place}
    parts = (
        _("Piles! daily deal, %(date)s") % {"date": date_format(day.date, "j M Y")},
        result if score.time_ms is None else stopwatch(score.time_ms),
        ngettext("%(count)s day in a row", "%(count)s days in a row", day.streak)
        % {"count": day.streak},
        url,
    )
    return " · ".join(parts)
