"""Scripts and styles keep to what Safari 15.5, Chrome 108 and Firefox 112 have.

No browser that old can be run here, so this looks for the later features that are easiest to reach
for. `browser-check.js` turns away anything older.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

TOO_NEW = {
    "js": [
        r"\.(with|toSorted|toReversed|toSpliced|fromAsync|groupBy|withResolvers|isWellFormed)\(",
        r"\.(union|intersection|difference|symmetricDifference|isSubsetOf|isSupersetOf)\(",
        r"\.(keys|values|entries)\(\)\s*\.(map|filter|find|some|every|reduce|forEach|toArray)\(",
        r"\.(requestSubmit|checkVisibility|showPopover|showPicker|startViewTransition)\(",
        r"AbortSignal\.(timeout|any)|URL\.(canParse|parse)|requestIdleCallback|Promise\.try",
        r"RegExp\.escape|Intl\.(Segmenter|DurationFormat)",
        r"\(\?<[=!]|\bstatic \{|\bwith \{ type:",  # Lookbehind, static blocks, import attributes.
    ],
    "css": [
        r"\b(color-mix|light-dark)\(|\bsubgrid\b|@(scope|property|starting-style)\b",
        r"@media[^{]*[<>]|^\s*&|\d(r?lh)\b",
        r"^(?!@supports|/\*).*\dcq(w|h|i|b|min|max)\b",  # Use var(--container-width).
    ],
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_nothing_is_too_new(kind):
    files = [
        file for app in ("games", "replays") for file in ROOT.glob(f"{app}/**/static/**/*.{kind}")
    ]
    assert files
    assert not [
        f"{file.relative_to(ROOT)}: {found[0]}"
        for file in files
        for pattern in TOO_NEW[kind]
        for found in re.finditer(pattern, file.read_text(), re.MULTILINE)
    ]
