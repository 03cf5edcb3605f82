"""The people with the most wins, and the fastest. It names no game, since it is public."""

from typing import Any

from django.db.models import Aggregate, Count, F, Min, QuerySet

from ..log.models import Seat

PLACES = 25

Place = dict[str, Any]


def leaderboard(viewer: Any) -> dict[str, list[Place]]:
    you = getattr(viewer, "pseudonym", None)
    wins = Seat.objects.filter(ranked=True, player__is_active=True, game__simulated=False)
    return {
        "wins": _places(wins, "wins", Count("number"), you, most_first=True),
        "fastest": _places(wins.exclude(win_ms=None), "win_ms", Min("win_ms"), you),
    }


def _places(
    wins: QuerySet[Seat], key: str, score: Aggregate, you: str | None, *, most_first: bool = False
) -> list[Place]:
    """The top places, and then the viewer's if it is further down. Ties share a rank."""
    people = wins.values("player_id", name=F("player__name")).annotate(score=score)
    ordered = people.order_by("-score" if most_first else "score", "player_id")
    places: list[Place] = []

    def add(person: Any, rank: int) -> None:
        is_you = person["player_id"] == you
        places.append({"rank": rank, "name": person["name"], key: person["score"], "you": is_you})

    for position, person in enumerate(ordered[:PLACES], 1):
        is_tied = places and places[-1][key] == person["score"]
        add(person, places[-1]["rank"] if is_tied else position)
    if you and not any(place["you"] for place in places):
        for person in people.filter(player_id=you):
            better = {"score__gt" if most_first else "score__lt": person["score"]}
            add(person, people.filter(**better).count() + 1)
    return places
