import pytest
from django.conf import settings
from django.utils import translation

from games.card_names import card_names
from games.rules.cards import GARMENT_OF, GARMENTS


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_card_and_garment_has_a_name_of_its_own(language):
    with translation.override(language):
        names = card_names()
    assert names.keys() == {*GARMENTS, *GARMENT_OF}
    assert len(set(names.values())) == len(names)


@pytest.mark.parametrize(
    ("language", "card", "name"),
    [
        ("es", "tshirt-striped:red", "camiseta roja de rayas"),
        ("es", "sock-dotted:yellow", "calcetín amarillo de lunares"),
        ("es", "sock-dotted", "calcetín de lunares"),
        ("de", "tshirt-striped:red", "rotes T-Shirt mit Streifen"),
        ("de", "skirt-dotted:blue", "blauer Rock mit Punkten"),
        ("de", "sock-argyle:green", "grüne Socke mit Rauten"),
        ("fr", "dress-dotted:green", "robe verte à pois"),
        ("fr", "beanie-striped:blue", "bonnet bleu à rayures"),
    ],
)
def test_a_colour_agrees_with_its_garment(language, card, name):
    with translation.override(language):
        assert card_names()[card] == name
