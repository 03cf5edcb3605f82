"""Who may follow a private table's players to their rematch.

Until a game ends, only people who were invited have its link. After that any analyst has it, and
so has anyone who is shown the replay. So whoever comes in time gets a cookie that says so.
"""

from itertools import takewhile

from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import constant_time_compare

from ..accounts.models import pseudonym_of
from ..log import history
from ..log.models import Game
from .tables import secret_id

COOKIE = "spectator"
LIFE_SECONDS = 24 * 60 * 60


def note_visit(request: HttpRequest, response: HttpResponseBase, game: Game) -> None:
    if game.ended_at is None and _is_by_invitation(game):
        response.set_cookie(
            COOKIE,
            _proof(game),
            max_age=LIFE_SECONDS,
            path=f"/api/games/{game.id}/",
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )


def may_follow(request: HttpRequest, game: Game) -> bool:
    return (
        _is_by_invitation(game)
        and constant_time_compare(request.COOKIES.get(COOKIE, ""), _proof(game))
        and not _was_removed(pseudonym_of(request.user), game)
    )


def _is_by_invitation(game: Game) -> bool:
    return game.origin is None and not game.among_strangers


def _proof(game: Game) -> str:
    return secret_id("spectator", str(game.id)).hex


def _was_removed(player: str | None, game: Game) -> bool:
    if player is None:
        return False
    *_, last = takewhile(lambda step: step.state.phase == "lobby", history.steps(game.id))
    return last.state.removal_of(player) is not None
