"""Brings the catalogues into line with the source, and lists what is left to translate.

New text is added and dead text is dropped. `--fill` first takes translations from standard input:
blocks with an empty line between them, each of the English text and then one line a language, in
the order of settings.LANGUAGES. A plural is `one || many`, and a context is `context :: text`.
"""

import argparse
import io
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import django
from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import write_po
from django.utils.translation import to_locale
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from piles_backend.languages import catalogues  # noqa: E402

PACKAGES = ("games", "piles_backend", "replays")
SUFFIXES = {"django": (".py", ".html"), "djangojs": (".js",)}
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext")},
    "gettext_noop": None,
}
MARKED = re.compile(r"gettext|{% (block)?trans|\b_\(")
PLACEHOLDER = re.compile(r'%\(\w+\)[sdr]|%.?|{\w*}|</?\w[^>]*>|"')
"""Blanks, and what would break a page: HTML tags, and the quotes that end an attribute."""

Key = tuple[str | None, str | tuple[str, ...]]  # A context, and a text or its two forms.


def marked_in(path: Path) -> Iterator[Key]:
    source = path.read_text()
    if not MARKED.search(source):
        return
    if path.suffix not in (".py", ".js"):
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    method = "javascript" if path.suffix == ".js" else "python"
    file = io.BytesIO(source.encode())
    options = {"parse_template_string": True, "jsx": False}
    for _, text, _, context in extract(method, file, KEYWORDS, options=options):
        yield context, text


def marked(domain: str) -> set[Key]:
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*"))
    return {key for path in paths if path.suffix in SUFFIXES[domain] for key in marked_in(path)}


def forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def label(context: str | None, text: str | tuple[str, ...] | list[str]) -> str:
    return (f"{context} :: " if context else "") + " || ".join(forms(text))


def fault_in(message: Message) -> str | None:
    translations = forms(message.string or "")
    if not all(translations):
        return "untranslated"
    if message.fuzzy:
        return "fuzzy"
    english = [set(PLACEHOLDER.findall(form)) for form in forms(message.id)]
    for form in translations:
        if not set.intersection(*english) <= set(PLACEHOLDER.findall(form)) <= set.union(*english):
            return "placeholders or tags differ"
    return None


def faults(catalogue: Catalog, keys: set[Key]) -> list[str]:
    found = {label(each.context, each.id): fault_in(each) for each in catalogue if each.id}
    wanted = {label(*key) for key in keys}
    found |= dict.fromkeys(wanted - found.keys(), "missing")
    found |= dict.fromkeys(found.keys() - wanted, "stale")
    return [f"{fault}: {text}" for text, fault in sorted(found.items()) if fault]


def plural(line: str, catalogue: Catalog) -> tuple[str, ...]:
    """The last form also serves for the rest: Spanish and French have a third, for millions."""
    given = line.split(" || ")
    return (*given, *given[-1:] * (catalogue.num_plurals - len(given)))


def update(language: str, keys: dict[str, set[Key]], given: dict[str, str]) -> list[str]:
    old = {
        domain: {label(each.context, each.id): each for each in catalogues.read(language, domain)}
        for domain in keys
        if catalogues.path_of(language, domain).exists()
    }
    problems = []
    for domain in keys:
        catalogue = Catalog(to_locale(language), fuzzy=False)
        for context, text in sorted(keys[domain], key=lambda key: label(*key)):
            name = label(context, text)
            # A text that a script shares with a template is translated once.
            known = [each[name] for each in (old.get(domain, {}), *old.values()) if name in each]
            message = next((each for each in known if all(forms(each.string or ""))), None)
            string = message.string if message else ""
            if name in given:
                string = given[name] if isinstance(text, str) else plural(given[name], catalogue)
            added = catalogue.add(text, string, context=context)
            added.flags = {"fuzzy"} if message and message.fuzzy and name not in given else set()
        write(catalogue, catalogues.path_of(language, domain))
        problems += faults(catalogue, keys[domain])
    return problems


def write(catalogue: Catalog, path: Path) -> None:
    """With no dates, line numbers or wrapping, so that a change touches only its own lines."""
    entries = io.BytesIO()
    write_po(entries, catalogue, width=0, omit_header=True)
    path.parent.mkdir(exist_ok=True)
    path.write_text(
        '# Model-made translations. docs/languages.md says how to change them.\nmsgid ""\n'
        'msgstr ""\n"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Plural-Forms: {catalogue.plural_forms}\\n"\n\n{entries.getvalue().decode()}'
    )


def read_blocks(text: str, languages: list[str]) -> dict[str, dict[str, str]]:
    given: dict[str, dict[str, str]] = {language: {} for language in languages}
    for block in re.split(r"\n\s*\n", text.strip()):
        english, *lines = (line.strip() for line in block.splitlines())
        if len(lines) != len(languages):
            sys.exit(f"This needs one line for each of {', '.join(languages)}: {english}")
        for language, line in zip(languages, lines, strict=True):
            given[language][english] = line
    return given


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fill", action="store_true", help="read translations from standard input")
    fill = parser.parse_args().fill
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "piles_backend.settings")
    django.setup()
    languages = catalogues.translated_languages()
    given = read_blocks(sys.stdin.read(), languages) if fill else {}
    keys = {domain: marked(domain) for domain in catalogues.DOMAINS}
    problems: dict[str, list[str]] = {}
    for language in languages:
        for problem in dict.fromkeys(update(language, keys, given.get(language, {}))):
            problems.setdefault(problem, []).append(language)
    for problem, where in problems.items():
        print(f"{','.join(where)} {problem}")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
