"""Runs each `*.test.js` under `tests/` with Node's test runner, so that pytest runs everything."""

import subprocess
from pathlib import Path

import pytest

FILES = sorted(Path(__file__).parents[1].rglob("*.test.js"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_in_node(file):
    assert subprocess.run(["node", "--test", file], timeout=60).returncode == 0
