"""The view of reports. It has no name, reporter, moderator or time of day."""

from .view import GAME_ID, SIMULATED, Column, View, rows_of

# Between two people, to say who was reported is to say who reported.
_KEEPS_SECRET = "r.automatic OR g.players - g.bots > 2"

REPORTS = View(
    "reports",
    "One row for each report about a player, without who made it or who judged it.",
    rows_of(
        "replays_report",
        "id, seat, player::text, reason::text, signs <> '{}' AS automatic, outcome::text, "
        "opened_at, closed_at",
    ),
    (
        GAME_ID,
        Column("report_id", "r.id", "The report."),
        Column(
            "opened_at",
            "date_trunc('day', r.opened_at, 'UTC')",
            "When it was made, cut to the day.",
        ),
        Column(
            "seat",
            f"CASE WHEN {_KEEPS_SECRET} THEN r.seat END",
            "Who was reported. Null at a table of two people, where it would give away by whom.",
        ),
        Column(
            "player",
            f"CASE WHEN {_KEEPS_SECRET} THEN r.player END",
            "The pseudonym of whoever had that seat then. Null where `seat` is.",
        ),
        Column("reason", "r.reason", "`name`, `script` or `spoiling`."),
        Column("automatic", "r.automatic", "Whether the server made it, on holding back a rating."),
        Column(
            "outcome",
            "nullif(r.outcome, '')",
            "`dismiss`, `void`, `reset_name` or `suspend`. Null while it is open.",
        ),
        Column(
            "closed_at",
            "date_trunc('day', r.closed_at, 'UTC')",
            "When it was closed, cut to the day.",
        ),
        SIMULATED,
    ),
    order="report_id",
    players=("player",),
    follows_log=False,
)
