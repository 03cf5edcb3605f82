"""The review's page."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from msgspec import to_builtins

from games.accounts.naming import seat_names_in
from games.api.access import finished_game, seat_number

from . import words
from .reading import compare, review_of


@require_safe
def review_page(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = finished_game(game_id, request.user)
    found = review_of(game)
    if not found.seats:
        return redirect("replay", game_id)
    own_seat = seat_number(request.user, game)
    asked = request.GET.get("seat", "").strip()
    seat = next((each for each in found.seats if str(each.seat) == asked), None)
    told = compare(game, found, seat or found.seat(own_seat) or found.seats[0], request.user)
    names = seat_names_in(game, request.user)
    columns = (told.measures, told.winner_measures, told.usual)
    context = {
        "game": game,
        "report": told,
        "name": names[told.seat],
        "names": sorted(names.items()),
        "is_own": told.seat == own_seat,
        "shows_winner": told.winner not in (None, told.seat),
        "advice": told.advice and words.advice_text(told.advice),
        "moments": [(each, words.moment_text(each, names)) for each in told.moments],
        "measures": [(each.label, *map(each.shown, columns)) for each in words.all_measures()],
        "race": {"race": to_builtins(found.race), "names": dict(names), "seat": told.seat},
    }
    return render(request, "review/review.html", context)
