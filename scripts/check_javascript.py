"""Runs Biome and tsc on the JavaScript files added since commit cee22be. `--fix` formats them.

As with mypy, tests need no types: Biome alone reads them.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
TOOLS = ROOT / "node_modules" / ".bin"
UNCHECKED_UP_TO = "cee22be"


def git_paths(command: str, *arguments: str) -> list[Path]:
    done = subprocess.run(
        ["git", command, "-z", *arguments], cwd=ROOT, stdout=subprocess.PIPE, text=True
    )
    if done.returncode:
        sys.exit(f"This needs a clone with commit {UNCHECKED_UP_TO}. Try: git fetch --unshallow")
    return [Path(name) for name in done.stdout.split("\0") if name]


def new_files() -> list[Path]:
    """Committed or not. An old file that has been moved is still old."""
    added = git_paths("diff", "--name-only", "--find-renames", "--diff-filter=A", UNCHECKED_UP_TO)
    untracked = git_paths("ls-files", "--others", "--exclude-standard")
    old = set(map(address_of, git_paths("ls-tree", "-r", "--name-only", UNCHECKED_UP_TO)))
    scripts = (path for path in added + untracked if path.suffix in (".js", ".mjs", ".cjs"))
    return [path for path in scripts if address_of(path) not in old]


def address_of(path: Path) -> str:
    """A static file keeps its address when it moves to another app, however much it has changed."""
    return path.as_posix().rpartition("/static/")[2]


def static_folders() -> list[str]:
    """The apps' static folders, which a browser sees as one."""
    files = git_paths("ls-files", "--cached", "--others", "--exclude-standard", "*/static/*")
    return sorted({str(ROOT.joinpath(*f.parts[: f.parts.index("static") + 1])) for f in files})


def passes_biome(files: list[Path], fix: bool) -> bool:
    command = [str(TOOLS / "biome"), "check", "--error-on-warnings", *["--write"] * fix]
    return not files or not subprocess.run([*command, *files], cwd=ROOT).returncode


def passes_tsc(files: list[Path], **options: list[str]) -> bool:
    """tsc also reports on whatever the files import, which is left out here."""
    if not files:
        return True
    project = {
        "extends": str(ROOT / "tsconfig.json"),
        "files": [str(ROOT / file) for file in files],
        "compilerOptions": options,
    }
    with tempfile.NamedTemporaryFile("w", suffix=".json") as config:
        json.dump(project, config)
        config.flush()
        command = [str(TOOLS / "tsc"), "--pretty", "false", "--project", config.name]
        done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
    errors = re.findall(r"^\S.*\n(?:[ \t].*\n)*", done.stdout, re.MULTILINE)
    ours = [error for error in errors if not is_elsewhere(error, files)]
    print("".join(ours), end="")
    crashed = done.returncode and not errors
    return not ours and not crashed


def is_elsewhere(error: str, files: list[Path]) -> bool:
    place = re.match(r"(.+\.[cm]?js)\(\d+,\d+\): ", error)
    return place is not None and Path(place[1]) not in files


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fix", action="store_true", help="apply Biome's safe fixes")
    fix = parser.parse_args().fix
    files = new_files()
    typed = [file for file in files if file.parts[0] != "tests"]
    for_browsers = [file for file in typed if "static" in file.parts]
    for_node = [file for file in typed if file not in for_browsers]
    results = [
        passes_biome(files, fix),
        passes_tsc(for_browsers, rootDirs=static_folders()),
        passes_tsc(for_node, types=["node"], typeRoots=[str(ROOT / "node_modules" / "@types")]),
    ]
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
