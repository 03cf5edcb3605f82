"""The worked examples that the console offers."""

from importlib.resources import files
from string import Template

from games.log.measures import HAS_LENGTH, MEDIAN_LENGTH_MS

_TEXT = Template((files("replays.analytics") / "examples.sql").read_text()).substitute(
    HAS_LENGTH=HAS_LENGTH, MEDIAN_LENGTH_MS=MEDIAN_LENGTH_MS
)

EXAMPLES: dict[str, str] = dict(
    example.removeprefix("-- ").strip().split("\n", 1) for example in _TEXT.split("\n\n")
)
"""Each question, with its query."""
