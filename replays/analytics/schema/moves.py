"""The views over the log itself."""

from games.log.measures import reaction_ms_in_sql
from games.rules.events import KINDS, Move

from .view import GAME_ID, PLAYERS, SIMULATED, Column, View, player, rows_of

_MOVES = ", ".join(f"'{kind}'" for kind, event in KINDS.items() if issubclass(event, Move))
_PLAYED_BY = "`person`, `bot` or `stand_in`"


def _field(name: str, type: str = "text", row: str = "r") -> str:
    return f"({row}.data ->> '{name}')::{type}"


def played_by(row: str = "r") -> str:
    return f"coalesce({row}.data ->> 'by', 'person')"


def _hold(row: str = "r") -> str:
    return f"coalesce({_field('hold_ms', 'int', row)}, 0)"


def _of_moves(expression: str) -> str:
    return f"CASE WHEN r.kind IN ({_MOVES}) THEN {expression} END"


def _garment(card: str) -> Column:
    return Column("garment", f"split_part({card}, ':', 1)", "The card's garment: `boot-laced`.")


# Until the deal a seat can change hands, so its player is the one who last took it.
_PLAYER = """CASE WHEN r.at > g.dealt_at THEN r.players[r.seat + 1] ELSE (
    SELECT data ->> 'player' FROM games_event
    WHERE game_id = g.game_id AND seq <= r.seq AND seat = r.seat AND r.seat IS NOT NULL
    AND kind IN ('player_joined', 'bot_added') ORDER BY seq DESC LIMIT 1
) END"""

EVENTS = View(
    "events",
    "One row for each event of a finished game. A column is null where the event has no such fact.",
    rows_of("games_event", f"seq, kind, seat, at, data, {PLAYERS}"),
    (
        GAME_ID,
        Column("seq", "r.seq", "The event's place in its game: 1, 2, 3 and so on."),
        Column("kind", "r.kind", "What happened, such as `card_taken`."),
        Column("seat", "r.seat", "Whose event it is."),
        Column("at", "r.at", "When it happened, by the server's clock."),
        player()._replace(expression=_PLAYER),
        Column("played_by", _of_moves(played_by()), f"Who made a move: {_PLAYED_BY}."),
        Column("card", _field("card"), "The card discarded, taken or missed: `boot-laced:blue`."),
        _garment(_field("card")),
        Column("pile", _field("pile", "smallint"), "The pile's place, from 0 to 5."),
        Column("is_set", _field("is_set", "boolean"), "Whether a pile turned up was one set."),
        Column(
            "reaction_ms",
            reaction_ms_in_sql("r.data"),
            "`face_up_ms` less the round trip and the hold, and at least 0.",
        ),
        Column("action", _field("action"), "What a refused action tried to do, such as `take`."),
        Column("refusal", _field("code"), "Why it was refused, such as `card_gone`."),
        Column("rival", _field("rival", "smallint"), "The quicker seat, in a race."),
        Column("margin_ms", _field("margin_ms", "int"), "How much quicker the rival was."),
        Column("rtt_ms", _field("rtt_ms", "int"), "The player's round trip, where measured."),
        Column("hold_ms", _of_moves(_hold()), "How long a move was held back to even out latency."),
        SIMULATED,
        Column(
            "data",
            "CASE WHEN r.data ?| '{request,moderator}' "
            "THEN r.data - 'request' - 'moderator' ELSE r.data END",
            "The event's own fields, rarer ones included. One at its default is left out.",
        ),
        Column(
            "face_up_ms",
            _field("reaction_ms", "int"),
            "How long a taken card had lain face up. Null for the taker's own last discard.",
        ),
    ),
    order="seq",
    time="at",
    players=("player",),
)

_DEALT = """(
    SELECT (hand ->> 'seat')::smallint, (pile.place - 1)::smallint, card.place, card.name
    FROM jsonb_array_elements(r.data -> 'seats') hand,
        jsonb_array_elements(hand -> 'piles') WITH ORDINALITY pile (cards, place),
        jsonb_array_elements_text(pile.cards) WITH ORDINALITY card (name, place)
    UNION ALL
    SELECT NULL, NULL, card.place, card.name
    FROM jsonb_array_elements_text(r.data -> 'centre') WITH ORDINALITY card (name, place)
    WHERE card.name IS NOT NULL
) dealt (seat, pile, place, card)"""

DEALS = View(
    "deals",
    "One row for each card dealt.",
    rows_of(
        "games_event", f"seq, at, data, {PLAYERS}", "AND kind = 'cards_dealt' ORDER BY seq LIMIT 1"
    )
    + f", LATERAL {_DEALT}",
    (
        GAME_ID,
        Column("seq", "r.seq", "The event of the deal."),
        Column("at", "r.at", "When the cards were dealt."),
        Column("seat", "dealt.seat", "Who got the card. Null for the centre."),
        player("dealt.seat"),
        Column("pile", "dealt.pile", "Which pile, from 0 to 5. Null for the centre."),
        Column("place", "(dealt.place - 1)::smallint", "Its place in the pile or centre, from 0."),
        Column("card", "dealt.card", "The card: `boot-laced:blue`."),
        _garment("dealt.card"),
        Column("colour", "split_part(dealt.card, ':', 2)", "`red`, `blue`, `green` or `yellow`."),
        SIMULATED,
    ),
    order="seat, pile, place",
    time="at",
    players=("player",),
)

# Steps back from the lost take: given ORDER BY, Postgres would sort all that came before it. The
# aggregates prove that there is one row, so a query that uses none of them skips the search.
_WINNING_TAKE = f"""(
    SELECT min(seq) AS seq, min({played_by("take")}) AS played_by,
        min({_field("rtt_ms", "int", "take")}) AS rtt_ms, min({_hold("take")}) AS hold_ms
    FROM (
        SELECT earlier.* FROM (SELECT generate_series(r.seq - 1, 1, -1)) back (seq), LATERAL (
            SELECT seq, kind, data FROM games_event
            WHERE game_id = g.game_id AND seq = back.seq OFFSET 0
        ) earlier
        WHERE kind = 'card_taken' AND data ->> 'card' = r.data ->> 'card' LIMIT 1
    ) take
) won"""
_WINNER = _field("rival", "smallint")

GRABS = View(
    "grabs",
    "One row for each take that lost a race, by coming within two seconds of a rival's.",
    rows_of(
        "games_event",
        f"seq, seat, at, data, {PLAYERS}",
        "AND CASE WHEN kind = 'action_refused' THEN data ?& '{card,margin_ms}' END",
    )
    + f" LEFT JOIN LATERAL {_WINNING_TAKE} ON true",
    (
        GAME_ID,
        Column("seq", "r.seq", "The event of the take that lost."),
        Column("at", "r.at", "When that take came."),
        Column("card", _field("card"), "The card that both wanted."),
        _garment(_field("card")),
        Column("margin_ms", _field("margin_ms", "int"), "The time between the takes, after holds."),
        Column("winner", _WINNER, "The seat that got the card."),
        player(_WINNER, "winner_player"),
        Column("winner_played_by", "won.played_by", f"Who played for it: {_PLAYED_BY}."),
        Column("winner_rtt_ms", "won.rtt_ms", "Its round trip, where measured."),
        Column("winner_hold_ms", "won.hold_ms", "How long its take was held back."),
        Column("winner_seq", "won.seq", "The event of its take."),
        Column("loser", "r.seat", "The seat that missed the card."),
        player(name="loser_player"),
        Column("loser_played_by", played_by(), f"Who played for it: {_PLAYED_BY}."),
        Column("loser_rtt_ms", _field("rtt_ms", "int"), "Its round trip, where measured."),
        Column("loser_hold_ms", _hold(), "How long its take was held back."),
        SIMULATED,
    ),
    order="seq",
    time="at",
    players=("winner_player", "loser_player"),
)

MIXUPS = View(
    "mixups",
    "One row for each wrong garment in a pile that was turned up. Written just after the end.",
    rows_of(
        "analytics_mixup", f"seq, seat, at, played_by, garment, odd_garment, look_alike, {PLAYERS}"
    ),
    (
        GAME_ID,
        Column("seq", "r.seq", "The event in which the pile was turned up."),
        Column("at", "r.at", "When it was turned up."),
        Column("seat", "r.seat", "Whose pile it was."),
        player(),
        Column("played_by", "r.played_by", f"Who turned it up: {_PLAYED_BY}."),
        Column("garment", "r.garment", "The pile's commonest garment."),
        Column("odd_garment", "r.odd_garment", "The garment that did not belong."),
        Column("look_alike", "r.look_alike", "Whether the two share a shape."),
        SIMULATED,
    ),
    order="seq, odd_garment",
    ready="EXISTS (SELECT FROM analytics_tally WHERE game_id = g.game_id)",
    time="at",
    players=("player",),
)
