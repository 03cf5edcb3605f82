"""Each refusal's code, which is stable, with a sentence for a child to read.

They stand here in English, as the socket sends them to everyone. A page words the code itself.
"""

from django.utils.translation import gettext


def gettext_noop(text: str) -> str:
    """Marks a text for the catalogues. Django's own would need its settings to be loaded."""
    return text


SENTENCES = {
    # At the table
    "not_started": gettext_noop("Wait for the game to start."),
    "already_started": gettext_noop("This game has already started."),
    "paused": gettext_noop("The game is paused."),
    "not_paused": gettext_noop("The game is not paused."),
    "verifying": gettext_noop("Wait while the piles are checked."),
    "game_over": gettext_noop("The game is over."),
    "already_holding": gettext_noop("Put your pile down first."),
    "not_holding": gettext_noop("Pick up a pile first."),
    "take_first": gettext_noop("Take a card from the middle first."),
    "discard_first": gettext_noop("Put one of your cards in the middle first."),
    "not_in_hand": gettext_noop("That card is not in your hand."),
    "no_such_card": gettext_noop("There is no such card."),
    "card_gone": gettext_noop("That card is not in the middle any more."),
    "bad_order": gettext_noop("Give each of your six piles one place."),
    "piles_not_up": gettext_noop("Turn all six piles face up before you call."),
    "still_mixed": gettext_noop("Your piles do not all match yet. Look closely."),
    "already_called": gettext_noop("You have already called. Wait for the check."),
    "too_late": gettext_noop("Someone else called Piles! first."),
    "no_call": gettext_noop("Nobody has called Piles!"),
    "call_settled": gettext_noop("That call has already been checked."),
    "own_call": gettext_noop("The others check your piles, not you."),
    "already_voted": gettext_noop("You have already given your answer."),
    # Around the table
    "no_such_game": gettext_noop("There is no such game."),
    "table_full": gettext_noop("This table is full."),
    "barred": gettext_noop("The host has removed you from this table."),
    "not_seated": gettext_noop("You do not have a seat at this table."),
    "not_host": gettext_noop("Only the host can do that."),
    "no_help_here": gettext_noop("Nobody can be given help in this kind of game."),
    "no_such_seat": gettext_noop("Nobody is in that seat."),
    "own_seat": gettext_noop("You cannot remove yourself. Leave the table instead."),
    "people_only": gettext_noop(
        "This table is for people. A script asks for quick play with its token."
    ),
    "private_only": gettext_noop("That is for private tables only."),
    "not_finished": gettext_noop("The game is not over yet."),
    # Known cards
    "never_dealt": gettext_noop("No cards were dealt in this game."),
    "nothing_left": gettext_noop("The game was over by then. Choose an earlier moment."),
    "bad_position": gettext_noop("No game can begin from these cards."),
    "not_played_yet": gettext_noop("These are the cards of the daily deal. Play that first."),
    # Disputes
    "no_such_call": gettext_noop("Nobody called Piles! at that moment of the game."),
    "no_such_dispute": gettext_noop("There is no such dispute."),
    "game_ruled": gettext_noop("A moderator has already ruled on this game."),
    "case_changed": gettext_noop(
        "This case has changed since you opened it. Read it again, then rule."
    ),
    "already_disputed": gettext_noop("You have already disputed this call."),
    "too_old": gettext_noop("It has been more than seven days."),
    "own_game": gettext_noop("You played in this game, so another moderator must judge it."),
    "own_ruling": gettext_noop(
        "You made the first ruling, so another moderator must hear the appeal."
    ),
    "claimed": gettext_noop("Another moderator has claimed this case."),
    "already_ruled": gettext_noop("This case has been ruled on."),
    "not_ruled": gettext_noop("There is no ruling to appeal yet."),
    "already_appealed": gettext_noop("This ruling has already been appealed."),
    "bad_winner": gettext_noop(
        "Name a winner who played in the game when awarding the win, and only then."
    ),
    # Reports
    "not_reportable": gettext_noop("You cannot report yourself or a bot."),
    "no_such_report": gettext_noop("There is no such report."),
    "never_started": gettext_noop("That game never started, so it has no result to void."),
    "account_erased": gettext_noop("That account has been erased."),
}


def sentence_for(code: str) -> str:
    """In the active language."""
    return gettext(SENTENCES[code])
