"""scripts/check_javascript.py, in a copy of the last release with files added to it."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPT = "scripts/check_javascript.py"

# The browser's path to an older file of another app, which a strict tsc would not pass.
IMPORT = 'import { Game } from "../../games/js/live/game.js";\n\n'


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    for command in (
        ["clone", "--shared", "--no-checkout", ROOT, "."],
        ["checkout", "cee22be"],
        ["mv", "games/static/games/js/live/play.js", "games/static/games/js/live/moved.js"],
    ):
        subprocess.run(["git", *command], cwd=folder, check=True, capture_output=True)
    for name in (SCRIPT, "biome.json", "tsconfig.json", "package.json"):
        shutil.copy(ROOT / name, folder / name)
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    return folder


def check(clone, source):
    (clone / "replays/static/replays/js/new.js").write_text(IMPORT + source)
    done = subprocess.run([sys.executable, clone / SCRIPT], capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def test_older_files_do_not_count_though_imported_or_moved(clone):
    status, printed = check(clone, 'export const game = new Game("id");\n')
    assert status == 0, printed


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("export const game = new Game(7);\n", "TS2345"),
        ("export const open = (id) => new Game(id);\n", "TS7006"),
        ('export const first = new Game("id").msLeft == 1;\n', "noDoubleEquals"),
    ],
)
def test_a_new_file_is_checked_without_being_listed(clone, source, complaint):
    status, printed = check(clone, source)
    assert status == 1
    assert complaint in printed
