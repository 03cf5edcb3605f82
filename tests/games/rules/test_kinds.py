"""Names whatever a new kind of event, action or request still lacks."""

import re
from pathlib import Path
from typing import get_args

import pytest

import games.rules
from games.protocol.sentences import SENTENCES
from games.rules import actions as a
from games.rules import commands as c
from games.rules import decide  # noqa: F401 (it registers the handlers)
from games.rules import events as e
from games.rules.handlers import decides, evolves, judges
from games.rules.kinds import kinds_of
from replays.viewer.captions import caption
from tests.replays.viewer import scripts

ROOT = Path(games.rules.__file__).parents[2]


@pytest.fixture(scope="module")
def examples():
    return {type(step.event): step.event for game in scripts.every_kind() for step in game.steps}


@pytest.mark.parametrize("kind", list(kinds_of(e.Event)), ids=lambda kind: kind.__name__)
def test_an_event_has_all_that_it_needs(kind, examples):
    causes = [each for each in (*kinds_of(a.Action), *kinds_of(c.Command)) if each.answer is kind]
    needs_a_cause = issubclass(kind, e.Move | e.Answer) and kind is not e.ActionRefused
    checks = {
        "a `kind` of its own": e.KINDS[kind.kind] is kind,
        "an `@evolves` function": kind in evolves.of,
        "an action or a command that names it as its `answer`": causes or not needs_a_cause,
        "a field for each name in `shown`": set(kind.shown) <= set(kind.__struct_fields__),
        "a scene in tests/replays/viewer/scripts.py": kind in examples,
        "a caption in replays/viewer/captions.py": kind in examples and has_caption(examples[kind]),
        "a line in docs/analytics.md": f"`{kind.kind}`" in (ROOT / "docs/analytics.md").read_text(),
    }
    assert not [f"{kind.__name__} lacks {what}" for what, has in checks.items() if not has]


def has_caption(event):
    try:
        return bool(caption(event, {}))
    except KeyError:
        return False


def test_every_action_is_judged_and_can_be_sent():
    assert set(kinds_of(a.Action)) == set(judges.of) == set(get_args(a.AnyAction))


def test_every_request_and_notice_is_decided_and_names_its_answer():
    commands = set(kinds_of(c.Command)) - {c.Play, c.BotPlay, c.Tick}
    assert commands == set(decides.of) == {command for command in commands if command.answer}


def test_every_refusal_has_a_sentence():
    source = "".join(path.read_text() for path in (ROOT / "games/rules").rglob("*.py"))
    codes = set(re.findall(r'Refused\("(\w+)"', source))
    assert "card_gone" in codes
    assert not codes - SENTENCES.keys()
