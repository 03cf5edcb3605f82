from random import Random

import pytest

from games.protocol.seat_names import seat_names
from piles_backend.languages import catalogues


def called(*typed):
    """None is a bot."""
    players = {seat: None if name is None else f"p{seat}" for seat, name in enumerate(typed)}
    return list(seat_names(players, {f"p{seat}": name for seat, name in enumerate(typed)}).values())


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ada", "Ada"),
        ("Ian", "ian"),
        ("Ian", "lan"),
        ("Ada", "\u0410da"),
        ("Bo", "B0"),
        ("Amy", "Arny"),
        ("Jo Jo", "JoJo."),
        ("Ada", "A\u200dda"),
    ],
)
def test_names_that_look_alike_get_their_seats_number(one, other):
    assert called(one, "Cy", other) == [f"{one} (1)", "Cy", f"{other} (3)"]


def test_names_that_differ_stay_as_typed():
    typed = ["Ada", "Adam", "🦊", "🐱", "李", "Zoë", "Bot", "Player 1234"]
    assert called(*typed) == typed


@pytest.mark.parametrize("name", ["Bot 2", "bot2", "\u0412ot \uff12", "Player 3", "PIayer 3"])
def test_nobody_passes_as_a_bot_or_as_another_seat(name):
    assert called(name, None, "") == [f"Player 1 (“{name}”)", "Bot 2", "Player 3"]


@pytest.mark.parametrize("domain", catalogues.DOMAINS)
@pytest.mark.parametrize("language", catalogues.translated_languages())
def test_nobody_passes_as_another_seat_in_any_language(language, domain):
    name = catalogues.read(language, domain)["Player %(number)s"].string % {"number": 2}
    assert called(name, "") == [f"Player 1 (“{name}”)", "Player 2"]


def test_no_choice_of_names_gives_two_seats_the_same_one():
    random = Random(1)
    choices = [None, "", "Ada", "Ada (1)", "Ada (2)", "Ada (2) (3)", "Bot", "Bot 2", "Player"]
    choices += ["Player 2", "Player 1 (“Bot 2”)"]
    for _ in range(500):
        typed = random.choices(choices, k=random.randint(2, 8))
        assert len(set(called(*typed))) == len(typed), typed
