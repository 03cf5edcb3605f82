"""The views over the tables that are derived from a game's state."""

from games.log.embargo import IS_RELEASED
from games.ratings.projection import IS_RATED

from .moves import played_by
from .view import BOTS, FINISHED_ID, GAME_ID, PLAYERS, SIMULATED, Column, View, player, rows_of

_SEATS = "FROM games_seat WHERE game_id = g.id"


def caller(call: str) -> str:
    """Who made a call of the game `g`. Only its event says whether a stand-in did."""
    return f"""(
        SELECT {played_by("called")} FROM games_event called
        WHERE called.game_id = g.game_id AND called.seq = {call}.seq
    )"""


GAMES = View(
    "games",
    "One row for each finished game. A lobby that closed is here too, with no `dealt_at`.",
    f"games_game g WHERE ended_at IS NOT NULL AND {IS_RELEASED}",
    (
        Column("game_id", FINISHED_ID, "The game. Its replay is at /replays/GAME_ID/."),
        Column("created_at", "created_at", "When the table was opened."),
        Column("dealt_at", "dealt_at", "When the cards were dealt. Null if they never were."),
        Column("ended_at", "ended_at", "When the game ended."),
        Column("duration_ms", "duration_ms", "Time in play, without countdowns and pauses."),
        Column("players", "players", "The table's size, bots included."),
        Column("bots", f"(SELECT count(bot)::smallint {_SEATS})", "How many seats were bots'."),
        Column(
            "stand_ins",
            f"(SELECT count(*)::smallint {_SEATS} AND helped)",
            "How many people's seats a stand-in played for a while.",
        ),
        Column("variant", "variant", "Whether the centre started with eight cards, not four."),
        Column("verification", "verification", "Who checked calls: `automatic` or `players`."),
        Column("public", "public", "Whether the table was listed in the lobby."),
        Column("idle_rule", "idle_rule", "Whether a stand-in took over from an idle player."),
        SIMULATED,
        Column("ending", "ending", "`call`, `time_limit`, `stalemate`, `abandoned` or `closed`."),
        Column("winner", "winner", "The winning seat, after any ruling. Null if nobody won."),
        Column("original_winner", "original_winner", "The seat that won at the table."),
        Column(
            "changed_by_ruling",
            "changed_by_ruling",
            "Whether a ruling voided the game or changed its winner.",
        ),
        Column("ruling", "ruling", "The `award` or `void` in force, if any."),
        Column("result_seq", "result_seq", "The event that ended the game."),
        Column("last_seq", "last_seq", "The latest event, and so the number of events."),
        Column(
            "last_event_at",
            "(SELECT at FROM games_event WHERE game_id = g.id AND seq = g.last_seq)",
            "When the latest event happened. Disputes add events after the end.",
        ),
        Column("ruleset", "ruleset", "The number of the rules that the game was played under."),
        Column(
            "origin",
            "origin",
            "`quick_play`, `party`, `retry`, `position`, `dare` or `daily`. Null if it had a host.",
        ),
        Column(
            "fresh_deal",
            "fresh_deal",
            "False for a second try, a game from a position, a dare, the daily deal, "
            "and a game with help or few look-alikes.",
        ),
        Column(
            "source",
            "CASE WHEN origin IN ('retry', 'position', 'daily') THEN source END",
            "The game whose cards a `retry` or `position` uses, or the date of a `daily`.",
        ),
        Column(
            "rated",
            f"coalesce({IS_RATED} AND ruling IS DISTINCT FROM 'void', false)",
            "Whether it counts for ratings: quick play that was dealt, and not ruled void.",
        ),
        Column(
            "few_look_alikes",
            "few_look_alikes",
            "Whether the deal had as few look-alikes as its size allows.",
        ),
    ),
    order="game_id",
    barrier=True,
)

SEATS = View(
    "seats",
    "One row for each seat that was taken when the game ended.",
    rows_of(
        "games_seat",
        "number, player_id, bot, helped, false_calls, moves, sets, won, "
        "place, cards_in_place, script, head_start, sees_piles",
    ),
    (
        GAME_ID,
        Column("seat", "r.number", "The seat, from 0. There are gaps where people left the lobby."),
        Column(
            "player", "r.player_id::text", "A pseudonym, the same in every game. Null for a bot."
        ),
        Column("is_bot", "r.bot IS NOT NULL", "Whether this was a bot's seat."),
        Column("bot_level", "r.bot", "From `beginner` to `expert`. Null for a person."),
        Column("had_stand_in", "r.helped", "Whether a stand-in ever played for this person."),
        Column("moves", "r.moves", "How many moves the seat made."),
        Column("sets", "r.sets", "Correct face-up piles at the end."),
        Column("false_calls", "r.false_calls", "Calls that were rejected for a mixed pile."),
        Column("won", "r.won", "Whether the seat won, after any ruling."),
        SIMULATED,
        Column(
            "place",
            "r.place",
            "From 1, after any ruling. Equals share one. Null if the game gave none.",
        ),
        Column(
            "cards_in_place",
            "r.cards_in_place",
            "Each pile's largest group of one garment at the end, added up: 24 is six sets.",
        ),
        Column("is_script", "r.script", "Whether an API token played here. It earns no rating."),
        Column(
            "head_start", "r.head_start", "How many sets the seat was dealt finished, from 0 to 3."
        ),
        Column("sees_piles", "r.sees_piles", "Whether the seat was shown its own face-down piles."),
    ),
    order="seat",
    players=("player",),
)

CALLS = View(
    "calls",
    'One row for each call of "Piles!" that got a verdict.',
    rows_of(
        "games_call",
        "seq, seat, at, outcome, automatic, mixed_piles, confirmations, challenges, rival, "
        f"margin_ms, {PLAYERS}, {BOTS}",
    ),
    (
        GAME_ID,
        Column("seq", "r.seq", "The event in which the call was made."),
        Column("at", "r.at", "When it was made."),
        Column("seat", "r.seat", "Who called."),
        player(),
        Column("bot_level", "r.bots[r.seat + 1]", "The caller's level, if it was a bot."),
        Column("outcome", "r.outcome", "`upheld`, `rejected` or `too_late`."),
        Column("is_false", "r.mixed_piles > 0", "Whether a pile was mixed. Players can miss it."),
        Column("mixed_piles", "r.mixed_piles", "How many of the six piles were not one set."),
        Column("automatic", "r.automatic", "Whether the server checked it, not the players."),
        Column("confirmations", "r.confirmations", "How many players confirmed it."),
        Column("challenges", "r.challenges", "How many players challenged a pile."),
        Column("rival", "r.rival", "The seat whose call it waited behind, if any."),
        Column("margin_ms", "r.margin_ms", "How long after the rival's call it came."),
        SIMULATED,
        Column("played_by", caller("r"), "Who made the call: `person`, `bot` or `stand_in`."),
    ),
    order="seq",
    time="at",
    players=("player",),
)

# A pseudonym would name the moderator to anyone who had sat with them. This label is made from
# facts that analysts cannot read, and is too short to give those facts away.
_MODERATOR = """(
    SELECT 'moderator-' || left(md5(id || '|' || extract(epoch FROM date_joined)), 6)
    FROM players_player WHERE pseudonym = r.ruled_by
)"""

DISPUTES = View(
    "disputes",
    "One row for each dispute, without its words.",
    rows_of(
        "games_dispute",
        "id, seq, seat, call, status, opened_at, appealed_at, first_decision, decision, winner, "
        f"ruled_by, ruled_at, won, {PLAYERS}",
    ),
    (
        GAME_ID,
        Column("dispute_id", "r.id", "The dispute."),
        Column("seq", "r.seq", "The event that opened it."),
        Column("opened_at", "r.opened_at", "When it was opened."),
        Column("seat", "r.seat", "Who opened it."),
        player(),
        Column("call_seq", "r.call", "The disputed call: `seq` in `calls` and `events`."),
        Column("status", "r.status", "`open`, `ruled`, `appealed` or `final`."),
        Column("decision", "r.decision", "The latest ruling: `stands`, `award` or `void`."),
        Column("winner", "r.winner", "The seat that an award went to."),
        Column(
            "moderator", _MODERATOR, "A label for whoever made the latest ruling. Not a pseudonym."
        ),
        Column("ruled_at", "r.ruled_at", "When the latest ruling was made."),
        Column("appealed_at", "r.appealed_at", "When the first ruling was appealed, if it was."),
        Column("first_decision", "r.first_decision", "The first ruling, before any appeal."),
        SIMULATED,
        Column(
            "won",
            "r.won",
            "Whether its opener had not won, and the latest ruling is their award or a void.",
        ),
    ),
    order="seq",
    time="opened_at",
    players=("player",),
)
