"""Why something is not allowed. Codes are stable, and sentences are for a child to read."""

SENTENCES = {
    # At the table
    "not_started": "Wait for the game to start.",
    "already_started": "This game has already started.",
    "paused": "The game is paused.",
    "not_paused": "The game is not paused.",
    "verifying": "Wait while the piles are checked.",
    "game_over": "The game is over.",
    "already_holding": "Put your pile down first.",
    "not_holding": "Pick up a pile first.",
    "take_first": "Take a card from the middle first.",
    "discard_first": "Put one of your cards in the middle first.",
    "not_in_hand": "That card is not in your hand.",
    "no_such_card": "There is no such card.",
    "card_gone": "That card is not in the middle any more.",
    "bad_order": "Give each of your six piles one place.",
    "piles_not_up": "Turn all six piles face up before you call.",
    "still_mixed": "Your piles do not all match yet. Look closely.",
    "already_called": "You have already called. Wait for the check.",
    "too_late": "Someone else called Piles! first.",
    "no_call": "Nobody has called Piles!",
    "call_settled": "That call has already been checked.",
    "own_call": "The others check your piles, not you.",
    "already_voted": "You have already given your answer.",
    # Around the table
    "no_such_game": "There is no such game.",
    "table_full": "This table is full.",
    "barred": "The host has removed you from this table.",
    "not_seated": "You do not have a seat at this table.",
    "not_host": "Only the host can do that.",
    "no_such_seat": "Nobody is in that seat.",
    "own_seat": "You cannot remove yourself. Leave the table instead.",
    "private_only": "That is for private tables only.",
    "not_finished": "The game is not over yet.",
    # Disputes
    "no_such_call": "Nobody called Piles! at that moment of the game.",
    "no_such_dispute": "There is no such dispute.",
    "already_disputed": "You have already disputed this call.",
    "too_old": "It has been more than seven days.",
    "own_game": "You played in this game, so another moderator must judge it.",
    "own_ruling": "You made the first ruling, so another moderator must hear the appeal.",
    "claimed": "Another moderator has claimed this case.",
    "already_ruled": "This case has been ruled on.",
    "not_ruled": "There is no ruling to appeal yet.",
    "already_appealed": "This ruling has already been appealed.",
    "bad_winner": "Name a winner who played in the game when awarding the win, and only then.",
}


class Refused(Exception):
    """A well-formed action or request that the rules do not allow."""

    def __init__(self, code: str, rival: int | None = None, margin_ms: int | None = None) -> None:
        super().__init__(SENTENCES[code])
        self.code = code
        self.rival = rival
        self.margin_ms = margin_ms
