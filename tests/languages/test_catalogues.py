"""Every marked text is translated. `python scripts/translations.py` mends or lists what is not."""

from functools import cache

import pytest
from babel.messages import Catalog

from piles_backend.languages import catalogues
from scripts import translations

marked = cache(translations.marked)


@pytest.mark.parametrize("domain", catalogues.DOMAINS)
@pytest.mark.parametrize("language", catalogues.translated_languages())
def test_the_catalogue_translates_exactly_what_the_source_marks(language, domain):
    assert translations.faults(catalogues.read(language, domain), marked(domain)) == []


def test_each_kind_of_fault_is_found():
    catalogue = Catalog("de")
    catalogue.add("Good %(name)s", "Gut %(name)s")
    catalogue.add("Blank %(name)s", "Lücke %(nom)s")
    catalogue.add("<b>Tag</b>", "<b>Tag")
    catalogue.add(("Card", "Cards"), ("Karte", ""))
    catalogue.add("Guess", "Geraten", flags=["fuzzy"])
    keys = {(None, message.id) for message in catalogue if message.id} | {(None, "New")}
    catalogue.add("Old", "Alt")

    assert translations.faults(catalogue, keys) == [
        "placeholders or tags differ: <b>Tag</b>",
        "placeholders or tags differ: Blank %(name)s",
        "untranslated: Card || Cards",
        "fuzzy: Guess",
        "missing: New",
        "stale: Old",
    ]
