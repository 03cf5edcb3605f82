"""A party's whole record: every member's points in every round, and every game."""

import csv
import io
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from piles_backend.server.spreadsheets import defused_throughout

from ..rules.options import Help
from . import standings
from .overview import Overview


def lines(overview: Overview, player: str | None) -> list[dict[str, Any]]:
    """The standings, each line with its points and its help by round: None where it has none."""
    head = overview.head
    scored = standings.scores_in(head.party).values_list("game_id", "player", "points")
    rounds = {table.game: each.number for each in head.state.rounds for table in each.tables}
    points = {(who, rounds.get(str(game))): earned for game, who, earned in scored}
    found = []
    for line in overview.view(player)["standings"]:
        who = head.state.joined[line["member"] - 1].player
        by_round = [
            {"points": points.get((who, number)), "help": help}
            for number, help in enumerate(head.state.helps_of(who), 1)
        ]
        found.append({**line, "player": who, "rounds": by_round})
    return found


def games(overview: Overview, player: str | None) -> list[list[dict[str, Any]]]:
    """Each round's tables."""
    names = overview.names.shown(overview.names.are_typed_for(player))
    return [
        [
            {
                "game": table.game,
                "names": [names[each] for each in table.players if each in overview.totals],
                "yours": player in table.players,
                "finished": not round.is_open or overview.phases.get(table.game) == "finished",
            }
            for table in round.tables
        ]
        for round in overview.head.state.rounds
    ]


def help_words(help: Help | None) -> str:
    words = []
    if help and (sets := help.head_start):
        head_start = ngettext("Head start: %(count)s set", "Head start: %(count)s sets", sets)
        words.append(head_start % {"count": sets})
    if help and help.sees_piles:
        words.append(_("Sees own piles"))
    return ". ".join(words)


def as_csv(overview: Overview, player: str | None) -> str:
    """The organiser's has both names, whatever the screens show, to tell who is who."""
    state = overview.head.state
    typed = overview.names.shown(player == state.organiser or overview.names.are_typed_for(player))
    nicknames = overview.names.shown(typed=False)
    file = io.StringIO()
    writer = csv.writer(file)
    headings = [_("Rank"), _("Name"), _("Nickname"), _("Points"), _("Wins"), _("Cards in place")]
    rounds = [_("Round %(round)s") % {"round": each.number} for each in state.rounds]
    helped = [each.number for each in state.rounds if each.helps]
    writer.writerow(
        headings + rounds + [_("Help in round %(round)s") % {"round": n} for n in helped]
    )
    for line in lines(overview, player):
        names = defused_throughout(typed[line["player"]]), nicknames[line["player"]]
        figures = line["points"], line["wins"], line["cards_in_place"]
        points = [each["points"] for each in line["rounds"]]
        helps = [help_words(line["rounds"][number - 1]["help"]) for number in helped]
        writer.writerow([line["rank"], *names, *figures, *points, *helps])
    return f"\ufeff{file.getvalue()}"  # The byte order mark tells Excel that it is UTF-8.
