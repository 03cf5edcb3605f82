from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from ... import actions
from ...search import FoundPlayer, find_players, players_of

LISTED = 20


class Command(BaseCommand):
    help = "Find a player or a guest and erase them, when they or a parent ask."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "who", nargs="*", help="a name, a nickname, a username or a game's link"
        )
        parser.add_argument("--seat", type=int, help="with a game's link: the seat, from 1")
        parser.add_argument("--id", type=int, help="one of several players that were listed")
        parser.add_argument("--yes", action="store_true", help="do not ask first")

    def handle(
        self, *, who: list[str], seat: int | None, id: int | None, yes: bool, **_: Any
    ) -> None:
        if not who and id is None:
            raise CommandError("Give a name, a nickname, a username or a game's link.")
        matches = find_players(" ".join(who)) if who else [FoundPlayer(id or 0, exact=True)]
        if seat is not None:
            matches = [each._replace(exact=True) for each in matches if each.seat == seat]
        if id is not None:
            matches = [each._replace(exact=True) for each in matches if each.pk == id]
        matches = [each for each in matches if each.exact] or matches
        found = players_of(matches[:LISTED])
        if not found:
            raise CommandError("Nobody matches, so nobody was erased.")
        for match, player in found:
            self.stdout.write(_line(match, player))
        if len(matches) > 1 or not matches[0].exact:
            raise CommandError(
                f"Nobody was erased: {len(matches)} could be meant. "
                "Choose with `piles erase --id ID`."
            )
        if not (yes or _confirmed()):
            raise CommandError("Nobody was erased. Answer yes, or add --yes.")
        actions.erase(found[0][1])
        self.stdout.write("Erased.")


def _line(match: FoundPlayer, player: Any) -> str:
    facts = (
        f"id {player.pk}",
        match.seat and f"seat {match.seat}",
        player.name,
        f"nickname {player.nickname}",
        "guest" if player.is_guest else f"username {player.username}",
        player.is_staff and "administrator",
        f"since {player.date_joined:%Y-%m-%d}",
        f"games: {player.games}",
        player.last_game and f"last on {player.last_game:%Y-%m-%d}",
    )
    return " | ".join(map(str, filter(None, facts)))


def _confirmed() -> bool:
    try:
        return input("Erase this player for good? [yes/no] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False
