"""The static files that are made from the catalogues."""

import json
from collections.abc import Iterator

from django.conf import settings
from django.utils import translation

from games.card_names import card_names

from . import catalogues


def translated_files() -> Iterator[tuple[str, bytes]]:
    for language, _ in settings.LANGUAGES:
        yield f"languages/{language}.js", catalogues.script(language)
        with translation.override(language):
            names = json.dumps(card_names(), ensure_ascii=False).encode()
        yield f"games/cards/names.{language}.json", names
