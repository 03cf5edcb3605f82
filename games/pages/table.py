"""A table's page. Everything about the game itself reaches it through the socket."""

from functools import cache
from pathlib import Path
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.templatetags.static import static
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ..api.spectators import note_visit
from ..log.models import Game
from ..protocol.frames import ERRORS
from ..protocol.sentences import SENTENCES
from ..rules.options import MAX_PLAYERS, MIN_PLAYERS
from ..rules.rulesets import RULESETS
from ..rules.timing import SECOND
from .invitations import invitation


@cache
def table_files() -> list[str]:
    """The addresses of a table's scripts, styles and cards, for a waiting page to fetch early."""
    root = Path(__file__).parents[1] / "static"
    found = (path for part in ("js", "css", "cards") for path in root.glob(f"games/{part}/**/*.*"))
    return [static(path.relative_to(root).as_posix()) for path in found]


@require_safe
@never_cache
def table(request: HttpRequest, game: UUID) -> HttpResponse:
    found = get_object_or_404(Game, pk=game)
    ruleset = RULESETS[found.ruleset]
    takes_guests = found.phase == "lobby" and not found.origin
    context = {
        "game": found,
        "config": {
            "game": found.id,
            "isRematch": found.rematch_of is not None,
            "sentences": {code: gettext(text) for code, text in (SENTENCES | ERRORS).items()},
            "minPlayers": MIN_PLAYERS,
            "maxPlayers": MAX_PLAYERS,
            "timeLimitMs": ruleset.time_limit,
            "verificationMs": ruleset.verification,
        },
        "idle_seconds": ruleset.idle_limit // SECOND,
        "invitation": invitation(request, request.path) if takes_guests else None,
    }
    response = render(request, "games/table.html", context)
    note_visit(request, response, found)
    return response
