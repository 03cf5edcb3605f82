"""The worked examples, which the console offers and the manual prints."""

from importlib.resources import files

_TEXT = (files("replays.analytics") / "examples.sql").read_text()

EXAMPLES: dict[str, str] = dict(
    example.removeprefix("-- ").strip().split("\n", 1) for example in _TEXT.split("\n\n")
)
"""Each question, with its query."""
