"""The replay's page. Its script asks the API for everything that it shows."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.api.access import any_game, require_open_cards, seat_number

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)


@require_safe
def replay_page(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = any_game(game_id)
    if game.ended_at is None:
        return render(request, "replays/replay_unfinished.html", {"game": game}, status=403)
    require_open_cards(game, request.user)
    seats = [str(seat.number) for seat in game.seats.all()]
    seat = request.GET.get("seat", "").strip()
    context = {
        "game": game,
        "seat": seat if seat in seats else "",
        "seated": seat_number(request.user, game) is not None,
        "embed": request.GET.get("embed") == "1",
        "speeds": SPEEDS,
    }
    return render(request, "replays/replay.html", context)
