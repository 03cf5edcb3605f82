"""The view over parties."""

from .view import GAME_ID, Column, View, rows_of

_MEMBERS = "SELECT count(*)::smallint FROM parties_member WHERE party_id = p.id AND NOT removed"

PARTY_SCORES = View(
    "party_scores",
    "One row for each person in each finished game of a party. Add them up for its standings.",
    rows_of(
        "parties_score JOIN parties_table t USING (game_id) "
        "JOIN parties_party p ON p.id = t.party_id",
        "p.pseudonym, p.ended, t.round, t.number, seat, player, points, wins, cards_in_place, "
        f"({_MEMBERS}) AS members",
    ),
    (
        GAME_ID,
        Column("seat", "r.seat", "The seat, as in `seats`."),
        Column("player", "r.player", "That seat's pseudonym."),
        Column("party", "r.pseudonym", "The party's pseudonym, which does not open its pages."),
        Column("round", "r.round", "From 1."),
        Column("table_number", "r.number", "From 1 in each round. The leaders sit at the first."),
        Column("points", "r.points", "From 0 to 100, after any ruling."),
        Column("wins", "r.wins", "1 for the game's winner, else 0. The first tie-break."),
        Column("cards_in_place", "r.cards_in_place", "As counted for the second tie-break."),
        Column("party_members", "r.members", "How many members the party has now."),
        Column("party_ended", "r.ended", "Whether the party is over."),
    ),
    order="seat",
    players=("player",),
    ready="(NOT EXISTS (SELECT FROM parties_table WHERE game_id = g.game_id) "
    "OR EXISTS (SELECT FROM parties_score WHERE game_id = g.game_id))",
)
