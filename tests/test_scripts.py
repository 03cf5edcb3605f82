"""scripts/environment.sh, on a machine whose programs are shell scripts."""

import os
import pty
import shutil
import subprocess
from pathlib import Path

import pytest

ENVIRONMENT = Path(__file__).parents[1] / "scripts/environment.sh"


@pytest.fixture
def run(tmp_path):
    """Runs a line of bash as an ordinary user, whose sudo needs a password."""

    def run(line, programs, stdin=subprocess.DEVNULL):
        for name, script in {
            "id": "echo 1000",
            "sudo": '[ "$1" != -n ] && "$@"',
            **programs,
        }.items():
            (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"#!/bin/sh\n{script}\n")
            path.chmod(0o755)
        return subprocess.run(
            [shutil.which("bash"), "-ec", f'source "$0"; {line}', ENVIRONMENT],
            env={"root": tmp_path, "PATH": f"{tmp_path}:{os.defpath}"},
            stdin=stdin,
            capture_output=True,
            text=True,
        )

    return run


def test_sudo_asks_for_its_password_at_a_terminal_and_nowhere_else(run):
    apt = {"apt-get": '[ "$1" = install ] && echo "ran $*"'}  # Its update fails.
    assert run("apt_install chromium", apt).returncode == 1
    keyboard, terminal = pty.openpty()
    with os.fdopen(keyboard), os.fdopen(terminal):
        done = run("apt_install chromium", apt, stdin=terminal)
    assert done.returncode == 0
    assert "ran install --yes -qq --no-install-recommends chromium" in done.stderr


def test_the_missing_venv_package_is_named_for_the_python_in_use(run):
    python = 'case "$2" in *ensurepip*) exit 1;; *) echo python3.13-venv;; esac'
    done = run("make_venv python3", {"python3": python, "apt-get": "exit 100"})
    assert done.returncode == 1
    assert "sudo apt-get install python3.13-venv" in done.stderr


@pytest.mark.parametrize("status", [0, 1])
def test_an_environment_counts_as_installed_only_while_its_python_has_the_packages(run, status):
    files = {"pins": "", ".venv/installed-pins": "", ".venv/bin/python": f"exit {status}"}
    assert run("is_installed pins", files).returncode == status
