"""The views over what the projection `reviews` stores: the figures that players are shown."""

from .view import BOTS, GAME_ID, PLAYERS, SIMULATED, Column, View, player, rows_of

_READY = "EXISTS (SELECT FROM review_game WHERE game_id = g.game_id)"


def _unnested(prefix: str, names: str) -> str:
    columns = ", ".join(f"unnest({prefix}_{name}) AS {name}" for name in names.split())
    return rows_of("review_game", f"{columns}, {PLAYERS}")


def _figure(name: str, comment: str) -> Column:
    return Column(name, f"(r.figures ->> '{name}')::int", comment)


_PILE = Column("pile", "r.pile", "The pile's place at that moment, from 0 to 5.")

MOVES = View(
    "moves",
    "One row for each pick-up, discard, take, put-down and turn-up. Written just after the end.",
    _unnested("move", "seq seat kind pile"),
    (
        GAME_ID,
        Column("seq", "r.seq", "The move's event."),
        Column("seat", "r.seat", "Whose move it was."),
        player(),
        Column("kind", "r.kind", "The event's kind, such as `card_discarded`."),
        _PILE,
        SIMULATED,
    ),
    order="seq",
    ready=_READY,
    players=("player",),
)

TAKES = View(
    "takes",
    "One row for each card taken, with the standings after it. Written just after the end.",
    _unnested(
        "take",
        "seq seat played_by clock_ms reaction_ms pile cards_in_place helped leader leader_since_ms",
    ),
    (
        GAME_ID,
        Column("seq", "r.seq", "The take's event."),
        Column("seat", "r.seat", "Who took the card."),
        player(),
        Column("played_by", "r.played_by", "Who played for it: `person`, `bot` or `stand_in`."),
        Column("clock_ms", "r.clock_ms", "The game's clock, which runs only during play."),
        Column("reaction_ms", "r.reaction_ms", "As in `events`."),
        _PILE,
        Column("cards_in_place", "r.cards_in_place", "The seat's, after the take."),
        Column("helped", "r.helped", "Whether that is more than before the discard."),
        Column("leader", "r.leader", "The seat with the most cards in place. Null in a tie."),
        Column("leader_since_ms", "r.leader_since_ms", "The clock when `leader` last changed."),
        SIMULATED,
    ),
    order="seq",
    ready=_READY,
    players=("player",),
)

REVIEWS = View(
    "reviews",
    "One row for each seat's review, without a stand-in's play. Written just after the end.",
    rows_of("review_seat", f"seat, player, typical, figures, advice, {BOTS}"),
    (
        GAME_ID,
        Column("seat", "r.seat", "The seat."),
        player()._replace(expression="r.player"),
        Column("bot_level", "r.bots[r.seat + 1]", "Its level, if it was a bot."),
        Column("ended_at", "g.ended_at", "When the game ended."),
        Column("typical", "r.typical", "A fresh deal, in which the seat made at least 8 moves."),
        _figure("played_ms", "Time in play, less any in which the player was away."),
        _figure("moves", "Pick-ups, discards, takes, put-downs and turn-ups."),
        _figure("pace", "Moves a minute."),
        _figure("swaps", "Cards taken."),
        _figure(
            "helpful_percent",
            "The share of swaps that helped, of those that could.",
        ),
        _figure("look_ms", "The mean time from picking up a pile to the next move."),
        _figure("races_won", "Takes that beat a rival's by at most two seconds."),
        _figure("races_lost", "Takes that a rival's beat by at most two seconds."),
        _figure("look_alike_mistakes", "Piles turned up with a look-alike in them."),
        _figure("chances", "Pick-ups while the centre had a card for two or three already seen."),
        _figure("wrong_piles", "Those that went to a pile which nothing in the centre matched."),
        _figure("pairs_broken", "Discards from a pile's largest group that no other pair needed."),
        Column("advice", "r.advice", "What the seat was told to try next, such as `keep_pairs`."),
        SIMULATED,
    ),
    order="seat",
    ready=_READY,
    players=("player",),
)
