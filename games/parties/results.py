"""A party's whole record: every member's points in every round, and every game."""

import csv
import io
from typing import Any

from django.utils.translation import gettext as _

from piles_backend.server.spreadsheets import defused_throughout

from . import standings
from .overview import Overview


def lines(overview: Overview, player: str | None) -> list[dict[str, Any]]:
    """The standings, each line with its points by round: None where it has none."""
    head = overview.head
    scored = standings.scores_in(head.party).values_list("game_id", "player", "points")
    rounds = {table.game: each.number for each in head.state.rounds for table in each.tables}
    points = {(who, rounds.get(str(game))): earned for game, who, earned in scored}
    found = []
    for line in overview.view(player)["standings"]:
        who = head.state.joined[line["member"] - 1].player
        by_round = [points.get((who, each.number)) for each in head.state.rounds]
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


def as_csv(overview: Overview, player: str | None) -> str:
    """The organiser's has both names, whatever the screens show, to tell who is who."""
    state = overview.head.state
    typed = overview.names.shown(player == state.organiser or overview.names.are_typed_for(player))
    nicknames = overview.names.shown(typed=False)
    file = io.StringIO()
    writer = csv.writer(file)
    headings = [_("Rank"), _("Name"), _("Nickname"), _("Points"), _("Wins"), _("Cards in place")]
    rounds = [_("Round %(round)s") % {"round": each.number} for each in state.rounds]
    writer.writerow(headings + rounds)
    for line in lines(overview, player):
        names = defused_throughout(typed[line["player"]]), nicknames[line["player"]]
        figures = line["points"], line["wins"], line["cards_in_place"]
        writer.writerow([line["rank"], *names, *figures, *line["rounds"]])
    return f"\ufeff{file.getvalue()}"  # The byte order mark tells Excel that it is UTF-8.
