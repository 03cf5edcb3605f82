"""Text that a player meets has been marked for translation, in templates, scripts and views."""

import ast
import re

from scripts.translations import PACKAGES, ROOT

ENGLISH_ONLY = re.compile(
    r"/(analytics|admin)/|/disputes/claim\.js"
    r"|/moderation/(_claim|_played_games|_report|_report_form|_reported_player|_void_form)\.html"
    r"|/moderation/(_acts|_evidence|_nav|_ruling_form|audit|case|moves|players?|queue)\.html"
)
STAFF_VIEWS = re.compile(r"/admin\w*\.py|/moderation/(accounts|pages)\.py")
SHOWS_ITS_TEXT = re.compile(r"PermissionDenied|Http404|(forms\.)?ValidationError|messages\.\w+")
NO_WORDS = re.compile(r"Piles!( online)?|UTC|&\w+;|\$\{.*?\}|\bms\b")
TEMPLATE_CODE = re.compile(
    r"{% blocktranslate.*?{% endblocktranslate %}|{% comment.*?{% endcomment %}|{#.*?#}"
    r"|{% block body_class %}.*?{% endblock %}|{%.*?%}|{{.*?}}",
    re.DOTALL,
)
SPOKEN_ATTRIBUTE = re.compile(r'\s(?:aria-label|title|placeholder|alt)="([^"]*)"')
SCRIPT_TOKEN = re.compile(
    r"//[^\n]*|/\*.*?\*/"  # Comments and regular expressions may hold a lone quote or bracket.
    r"|(?<=[ (])/(?! )(?:\\.|\[[^\]\n]*\]|[^/\n])+/"
    r"""|(?P<quote>["'`])(?P<text>(?:\\.|[^\\])*?)(?P=quote)"""
    r"|(?P<call>\w*)\(|(?P<end>\))",
    re.DOTALL,
)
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
    found, calls = [], []
    for token in SCRIPT_TOKEN.finditer(source):
        if token["call"] is not None:
            calls.append(token["call"])
        elif token["end"]:
            calls.pop()
        elif text := token["text"]:
            marked = calls and re.search("gettext|Error$", calls[-1])
            if not marked and PROSE.search(NO_WORDS.sub("0", text)):
                found.append(text)
    assert not calls, "the script was misread"
    return found


def unmarked_in_python(source):
    """What a view or a form shows, given on the spot or by one of the module's constants."""
    module = ast.parse(source)
    constants = {
        ast.unparse(each.targets[0]): each.value
        for each in module.body
        if isinstance(each, ast.Assign)
    }
    shown = [
        constants.get(ast.unparse(argument), argument)
        for call in ast.walk(module)
        if isinstance(call, ast.Call) and SHOWS_ITS_TEXT.fullmatch(ast.unparse(call.func))
        for argument in call.args
    ]
    literals = [
        ast.unparse(each) for each in shown if isinstance(each, ast.Constant | ast.JoinedStr)
    ]
    return [text for text in literals if PROSE.search(text.removeprefix("f")[1:-1])]


def everywhere(suffix, unmarked_in):
    found = {path: unmarked_in(path.read_text()) for path in sources(suffix)}
    return [f"{path.relative_to(ROOT)}: {text}" for path, texts in found.items() for text in texts]


def test_no_template_has_unmarked_text():
    assert everywhere(".html", unmarked_in_template) == []


def test_no_script_has_an_unmarked_sentence():
    assert everywhere(".js", unmarked_in_script) == []


def test_no_view_or_form_shows_an_unmarked_sentence():
    found = everywhere(".py", unmarked_in_python)
    assert [each for each in found if not STAFF_VIEWS.search(each)] == []


def test_unmarked_text_is_found():
    view = 'NO = "Not here."\nHttp404(NO), Http404(_("Gone.")), messages.info(to, f"Hi {a}")'
    assert unmarked_in_python(view) == ["'Not here.'", "f'Hi {a}'"]
    template = '<p title="Tip" class="big">{% translate "Yes" %}{% if a %}No{% endif %}</p>'
    assert unmarked_in_template(template) == ["No", "Tip"]
    script = 'say(gettext("Go on!"), "button small", `${name} has won.`, "Try again")'
    assert unmarked_in_script(script) == ["${name} has won.", "Try again"]
