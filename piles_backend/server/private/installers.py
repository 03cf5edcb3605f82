"""Installs Postgres and Redis where they are missing. Run as a module, it installs both."""

import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from piles_backend.server.data_folder import data_folder_path, prepare_data_folder
from piles_backend.server.errors import SetupError
from piles_backend.server.private.programs import (
    POSTGRES,
    REDIS,
    Program,
    Software,
    find,
    programs_folder,
)


@dataclass(frozen=True)
class Installer:
    tool: str
    steps: tuple[str, ...]
    packages: dict[Software, str]
    needs_root: bool = False

    def line(self, software: Software, prefix: Path) -> str:
        """The shell command that installs the software."""
        sudo = "sudo " if self.needs_root and os.geteuid() != 0 else ""
        return "; ".join(sudo + step for step in self.steps).format(
            tool=self.tool, package=self.packages[software], prefix=shlex.quote(str(prefix))
        )


CONDA_STEPS = (
    "{tool} create --yes --quiet --override-channels -c conda-forge -p {prefix} {package}",
)
APT_STEPS = (
    "{tool} update -qq",  # It fails if any source is away, which need not stop the next step.
    # Postgres's recommendations end in a mail server.
    "env DEBIAN_FRONTEND=noninteractive {tool} install --yes -qq --no-install-recommends {package}",
)
CONDA_PACKAGES = {POSTGRES: "postgresql", REDIS: "redis-server"}

# In order of preference: the first two change nothing outside the data folder and their caches.
INSTALLERS = (
    MICROMAMBA := Installer("micromamba", CONDA_STEPS, CONDA_PACKAGES),
    Installer("conda", CONDA_STEPS, CONDA_PACKAGES),
    HOMEBREW := Installer(
        "brew", ("{tool} install {package}",), {POSTGRES: "postgresql@17", REDIS: "redis"}
    ),
    Installer(
        "apt-get",
        APT_STEPS,
        {POSTGRES: "postgresql", REDIS: "redis-server"},
        needs_root=True,
    ),
)


def obtain(software: Software, data_folder: Path) -> Program:
    """Return the newest copy of the software, installing one if there is none."""
    if copies := find(software, data_folder):
        return copies[-1]

    missing = f"{software.requirement} is not installed."
    prefix = programs_folder(data_folder) / software.name.lower()
    untried = list(INSTALLERS)
    for installer in filter(_can_run, INSTALLERS):
        line = installer.line(software, prefix)
        print(f"{missing} Getting it with:\n    {line}", file=sys.stderr, flush=True)
        shutil.rmtree(prefix, ignore_errors=True)  # What an interrupted attempt left.
        subprocess.run(line, shell=True, stdout=sys.stderr, umask=0o022)
        if copies := find(software, data_folder):
            return copies[-1]
        untried.remove(installer)

    at_hand = (installer for installer in untried if shutil.which(installer.tool))
    advised = next(at_hand, HOMEBREW if sys.platform == "darwin" else MICROMAMBA)
    first = "Run" if shutil.which(advised.tool) else f"Install {advised.tool}, run"
    advice = f"{first} this, and try again:\n    {advised.line(software, prefix)}"
    if advised.needs_root and MICROMAMBA in untried:
        advice += "\nWithout root, put micromamba on your PATH instead, and Piles will use it."
    raise SetupError(f"{missing} {advice}")


def _can_run(installer: Installer) -> bool:
    if not shutil.which(installer.tool):
        return False
    if not installer.needs_root or os.geteuid() == 0:
        return True
    if not shutil.which("sudo"):
        return False
    return (
        sys.stdin.isatty()
        or not subprocess.run(["sudo", "-n", "true"], capture_output=True).returncode
    )


if __name__ == "__main__":
    try:
        prepare_data_folder(folder := data_folder_path())
        for needed in (POSTGRES, REDIS):
            obtain(needed, folder)
    except SetupError as error:
        sys.exit(str(error))
