import unicodedata

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from games.accounts.names import clean_name, clean_username, fold_username

FAMILY = "👩\u200d👩\u200d👧"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  Ada \r\n", "Ada"),
        ("Ada \t\u00a0 B", "Ada B"),
        ("\ufeffAda\u200b", "Ada"),
        ("Zoe\u0308", "Zoë"),
        ("e\u0301" * 30, "é" * 30),
        (" " * 200 + "x" * 30, "x" * 30),
        *((name, name) for name in ("李", "مريم", "<b>&'\"", "❤️", FAMILY, WALES, "🩷")),
    ],
)
def test_a_name_is_tidied(typed, stored):
    assert clean_name(typed) == stored


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("", "blank"),
        (" \u3000\u200b", "blank"),
        ("x" * 31, "max_length"),
        ("a" + "\u0301\u0323" * 50_000, "max_length"),
        *((f"A{each}da", "hidden") for each in "\x00\x1b\x7f\u202e\u2066\u200f\ud800\U000e0067"),
        *((each, "invisible") for each in "\u3164\u2800\u200d\u0301\ufe0f"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_bad_name_is_refused_with_its_cause(typed, code):
    with pytest.raises(ValidationError) as refusal:
        clean_name(typed)
    assert refusal.value.code == code


@given(st.text(st.characters(), max_size=12))
def test_an_accepted_name_is_storable_and_final(typed):
    try:
        name = clean_name(typed)
    except ValidationError:
        return
    assert b"\x00" not in name.encode()
    assert unicodedata.is_normalized("NFC", name)
    assert clean_name(name) == name


@pytest.mark.parametrize("typed", ["zoë", " ZOË ", "Zoe\u0308", "\uff3a\uff4fë"])
def test_a_username_has_one_form(typed):
    assert clean_username(typed) == fold_username(typed) == "zoë"


@pytest.mark.parametrize("typed", ["", "two words", "guest:0123", "\u3164", "x" * 65, "a\x00"])
def test_a_bad_username_is_refused(typed):
    with pytest.raises(ValidationError):
        clean_username(typed)
