"""Other installations of Piles, each with a virtual environment of its own.

They are kept inside the tests' environment, and made when first needed. Run as a module, this
makes them ahead of the tests.
"""

import fcntl
import hashlib
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
CACHE = Path(sys.prefix) / "installations"
RELEASE = "cee22be"


def released():
    """The `piles` command of the last release, with its own code and its own pinned packages."""

    def unpack(folder):
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, stdout=subprocess.PIPE)
        if archive.returncode:
            raise LookupError(f"This clone lacks commit {RELEASE}. Try: git fetch --unshallow")
        subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)

    folder = _install("released", RELEASE, unpack)
    return [folder / ".venv/bin/python", folder / "manage.py"]


def lowest():
    """Today's `piles` command, on the lowest versions that pyproject.toml allows."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [each for extra in project["optional-dependencies"].values() for each in extra]
    pins = "\n".join(map(_at_lower_bound, project["dependencies"] + extras))
    folder = _install("lowest", pins, lambda new: (new / "requirements.txt").write_text(pins))
    return [folder / ".venv/bin/python", ROOT / "manage.py"]


def _at_lower_bound(dependency):
    requirement = Requirement(dependency)
    bounds = [each.version for each in requirement.specifier if each.operator in (">=", "==", "~=")]
    assert bounds, f"{dependency} needs a lower bound in pyproject.toml"
    requirement.specifier &= f"=={bounds[0]}"
    return str(requirement)


def _install(name, contents, fill):
    """A folder that `fill` has given a requirements.txt, with those packages in its `.venv`."""
    folder = CACHE / f"{name}-{hashlib.sha256(contents.encode()).hexdigest()[:12]}"
    CACHE.mkdir(exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "installed").exists():
            print(f"Installing the {name} versions in {folder}", file=sys.stderr)
            shutil.rmtree(folder, ignore_errors=True)  # What an interrupted attempt left.
            folder.mkdir()
            fill(folder)
            venv.create(folder / ".venv", symlinks=True)
            pip = [sys.executable, "-m", "pip", "--python", folder / ".venv/bin/python"]
            install = ["install", "--quiet", "--disable-pip-version-check", "--no-compile"]
            subprocess.run([*pip, *install, "-r", folder / "requirements.txt"], check=True)
            (folder / "installed").touch()
    return folder


if __name__ == "__main__":
    released()
    lowest()
