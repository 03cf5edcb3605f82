"""The translations: the .po files beside this module, and what a server makes of them."""

import tempfile
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JavaScriptCatalog

from piles_backend.server.data_folder import prepare_data_folder

DOMAINS = ("django", "djangojs")  # Python and templates; scripts.


def translated_languages() -> list[str]:
    return [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def path_of(language: str, domain: str) -> Path:
    return Path(__file__).parent / language / f"{domain}.po"


def read(language: str, domain: str) -> Catalog:
    with path_of(language, domain).open("rb") as file:
        return read_po(file, locale=translation.to_locale(language), abort_invalid=True)


@cache
def compile_all() -> None:
    """Writes the .mo files that Django reads, so that neither git nor the package holds any."""
    prepare_data_folder(settings.DATA_DIR)
    for language in translated_languages():
        folder = Path(settings.LOCALE_PATHS[0], translation.to_locale(language), "LC_MESSAGES")
        folder.mkdir(parents=True, exist_ok=True)
        for domain in DOMAINS:
            # Another worker may be reading the file, so it is replaced whole.
            with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
                write_mo(draft, read(language, domain))
            Path(draft.name).replace(folder / f"{domain}.mo")


def script(language: str) -> bytes:
    """Django's JavaScript catalogue, which is served as a static file."""
    compile_all()
    with translation.override(language):
        return JavaScriptCatalog(packages=["piles_backend"]).get(HttpRequest()).content
