"""What garments and cards are called in the active language.

A garment's translation says where its colour goes. After a bar, it gives the gender that the
colour agrees with: `camiseta %(colour)s de rayas|f`. With no bar it is masculine.
"""

from functools import cache

from django.utils import translation
from django.utils.translation import gettext_noop, pgettext

from .rules.cards import COLOURS

GARMENTS = {
    "tshirt-striped": gettext_noop("%(colour)s striped T-shirt"),
    "tshirt-pocket": gettext_noop("%(colour)s pocket T-shirt"),
    "tshirt-vneck": gettext_noop("%(colour)s V-neck T-shirt"),
    "tshirt-star": gettext_noop("%(colour)s star T-shirt"),
    "shirt-buttoned": gettext_noop("%(colour)s buttoned shirt"),
    "shirt-pocket": gettext_noop("%(colour)s pocket shirt"),
    "shirt-checked": gettext_noop("%(colour)s checked shirt"),
    "sweater-zigzag": gettext_noop("%(colour)s zigzag sweater"),
    "sweater-diamond": gettext_noop("%(colour)s diamond sweater"),
    "sweater-turtleneck": gettext_noop("%(colour)s turtleneck sweater"),
    "hoodie-zipped": gettext_noop("%(colour)s zipped hoodie"),
    "hoodie-pouch": gettext_noop("%(colour)s pouch hoodie"),
    "hoodie-laced": gettext_noop("%(colour)s laced hoodie"),
    "coat-belted": gettext_noop("%(colour)s belted coat"),
    "coat-buttoned": gettext_noop("%(colour)s buttoned coat"),
    "coat-toggled": gettext_noop("%(colour)s toggled coat"),
    "dress-dotted": gettext_noop("%(colour)s dotted dress"),
    "dress-belted": gettext_noop("%(colour)s belted dress"),
    "dress-ruffled": gettext_noop("%(colour)s ruffled dress"),
    "skirt-pleated": gettext_noop("%(colour)s pleated skirt"),
    "skirt-dotted": gettext_noop("%(colour)s dotted skirt"),
    "skirt-buttoned": gettext_noop("%(colour)s buttoned skirt"),
    "trousers-cargo": gettext_noop("%(colour)s cargo trousers"),
    "trousers-patched": gettext_noop("%(colour)s patched trousers"),
    "trousers-cuffed": gettext_noop("%(colour)s cuffed trousers"),
    "shorts-striped": gettext_noop("%(colour)s striped shorts"),
    "shorts-drawstring": gettext_noop("%(colour)s drawstring shorts"),
    "shorts-pocket": gettext_noop("%(colour)s pocket shorts"),
    "sock-striped": gettext_noop("%(colour)s striped sock"),
    "sock-dotted": gettext_noop("%(colour)s dotted sock"),
    "sock-argyle": gettext_noop("%(colour)s argyle sock"),
    "sock-patched": gettext_noop("%(colour)s patched sock"),
    "boot-laced": gettext_noop("%(colour)s laced boot"),
    "boot-buckled": gettext_noop("%(colour)s buckled boot"),
    "boot-zipped": gettext_noop("%(colour)s zipped boot"),
    "sneaker-laced": gettext_noop("%(colour)s laced sneaker"),
    "sneaker-strapped": gettext_noop("%(colour)s strapped sneaker"),
    "sneaker-star": gettext_noop("%(colour)s star sneaker"),
    "cap-badge": gettext_noop("%(colour)s badge cap"),
    "cap-panelled": gettext_noop("%(colour)s panelled cap"),
    "cap-star": gettext_noop("%(colour)s star cap"),
    "beanie-ribbed": gettext_noop("%(colour)s ribbed beanie"),
    "beanie-striped": gettext_noop("%(colour)s striped beanie"),
    "beanie-zigzag": gettext_noop("%(colour)s zigzag beanie"),
    "mitten-snowflake": gettext_noop("%(colour)s snowflake mitten"),
    "mitten-striped": gettext_noop("%(colour)s striped mitten"),
    "mitten-heart": gettext_noop("%(colour)s heart mitten"),
    "scarf-striped": gettext_noop("%(colour)s striped scarf"),
    "scarf-checked": gettext_noop("%(colour)s checked scarf"),
    "scarf-dotted": gettext_noop("%(colour)s dotted scarf"),
}


def card_names() -> dict[str, str]:
    """By card and by garment.

    >>> card_names()["tshirt-striped:red"], card_names()["tshirt-striped"]
    ('red striped T-shirt', 'striped T-shirt')
    """
    return _names_in(translation.get_language())


@cache
def _names_in(language: str) -> dict[str, str]:
    colours = {
        "m": (
            pgettext("masculine", "red"),
            pgettext("masculine", "blue"),
            pgettext("masculine", "green"),
            pgettext("masculine", "yellow"),
        ),
        "f": (
            pgettext("feminine", "red"),
            pgettext("feminine", "blue"),
            pgettext("feminine", "green"),
            pgettext("feminine", "yellow"),
        ),
        "n": (
            pgettext("neuter", "red"),
            pgettext("neuter", "blue"),
            pgettext("neuter", "green"),
            pgettext("neuter", "yellow"),
        ),
    }
    names = {}
    for garment, english in GARMENTS.items():
        name, _, gender = translation.gettext(english).partition("|")
        names[garment] = " ".join((name % {"colour": ""}).split())
        for colour, word in zip(COLOURS, colours[gender or "m"], strict=True):
            names[f"{garment}:{colour}"] = name % {"colour": word}
    return names
