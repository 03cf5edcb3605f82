"""Text that a player meets has been marked for translation, in every template and script."""

import re

from babel.messages.jslexer import tokenize

from scripts.translations import PACKAGES, ROOT

ENGLISH_ONLY = re.compile(
    r"/(analytics|admin)/|/disputes/claim\.js"
    r"|/moderation/(_claim|_played_games|_report|_report_form|_reported_player|_void_form)\.html"
    r"|/moderation/(_acts|_evidence|_nav|_ruling_form|audit|case|moves|players?|queue)\.html"
)
NO_WORDS = re.compile(r"Piles!( online)?|UTC|&\w+;|\$\{.*?\}|\bms\b")
TEMPLATE_CODE = re.compile(
    r"{% blocktranslate.*?{% endblocktranslate %}|{% comment.*?{% endcomment %}|{#.*?#}"
    r"|{% block body_class %}.*?{% endblock %}|{%.*?%}|{{.*?}}",
    re.DOTALL,
)
SPOKEN_ATTRIBUTE = re.compile(r'\s(?:aria-label|title|placeholder|alt)="([^"]*)"')
PROSE = re.compile(r"^[A-Z][a-z]+[ .,!?…]|\w [a-z]+[.!?…]$")


def sources(suffix):
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob(f"*{suffix}"))
    return [path for path in paths if not ENGLISH_ONLY.search(f"/{path.relative_to(ROOT)}")]


def unmarked_in_template(source):
    html = TEMPLATE_CODE.sub("", source)
    texts = re.split(r"<[^>]*>|\n", html) + SPOKEN_ATTRIBUTE.findall(html)
    return [text.strip() for text in texts if re.search(r"[A-Za-z]{2}", NO_WORDS.sub("", text))]


def unmarked_in_script(source):
    """Strings that read like a sentence. A lone word cannot be told from a name in the code."""
    found, calls, last = [], [], ""
    for kind, value, _ in tokenize(source, jsx=False):
        if value == "(":
            calls.append(last)
        elif value == ")":
            calls.pop()
        elif kind in ("string", "template_string"):
            marked = calls and re.search("gettext|Error$", calls[-1])
            if not marked and PROSE.search(NO_WORDS.sub("0", value[1:-1])):
                found.append(value[1:-1])
        last = value
    return found


def everywhere(suffix, unmarked_in):
    found = {path: unmarked_in(path.read_text()) for path in sources(suffix)}
    return [f"{path.relative_to(ROOT)}: {text}" for path, texts in found.items() for text in texts]


def test_no_template_has_unmarked_text():
    assert everywhere(".html", unmarked_in_template) == []


def test_no_script_has_an_unmarked_sentence():
    assert everywhere(".js", unmarked_in_script) == []


def test_unmarked_text_is_found():
    template = '<p title="Tip" class="big">{% translate "Yes" %}{% if a %}No{% endif %}</p>'
    assert unmarked_in_template(template) == ["No", "Tip"]
    script = 'say(gettext("Go on!"), "button small", `${name} has won.`, "Try again")'
    assert unmarked_in_script(script) == ["${name} has won.", "Try again"]
