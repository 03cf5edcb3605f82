import shutil

import pytest

from piles_backend.server.errors import SetupError
from piles_backend.server.private import programs
from piles_backend.server.private.installers import obtain
from piles_backend.server.private.programs import REDIS, find


@pytest.fixture
def add_program(tmp_path, monkeypatch):
    """Makes a machine with no programs, and gives a way to put shell scripts on its PATH."""
    monkeypatch.setattr(programs, "SYSTEM_FOLDERS", ())
    monkeypatch.setattr(programs, "default_data_folder", lambda: tmp_path / "default")
    (tmp_path / "bin").mkdir()
    for tool in ("mkdir", "cp", "env"):
        (tmp_path / "bin" / tool).symlink_to(shutil.which(tool))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))

    def add(name, script):
        path = tmp_path / "bin" / name
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return path

    return add


def test_a_copy_that_is_too_old_or_broken_is_passed_over(add_program, tmp_path):
    add_program("redis-server", "echo Redis server v=6.0.16")
    assert find(REDIS, tmp_path) == []
    add_program("redis-server", "echo Redis server v=7.0.15; exit 1")
    assert find(REDIS, tmp_path) == []
    add_program("redis-server", "echo Redis server v=6.2.0")
    assert [copy.version for copy in find(REDIS, tmp_path)] == [(6, 2, 0)]


def test_the_next_installer_is_tried_when_one_fails(add_program, tmp_path, capfd):
    package = add_program("package", "echo Redis server v=8.0.1")
    add_program("micromamba", "exit 1")
    add_program("conda", f'mkdir -p "$8/bin" && cp "{package}" "$8/bin/$9"')
    (folder := tmp_path / "my data").mkdir()
    assert obtain(REDIS, folder).version == (8, 0, 1)
    assert "conda create" in capfd.readouterr().err
    assert obtain(REDIS, folder).version == (8, 0, 1)
    assert capfd.readouterr().err == ""


def test_with_no_installer_the_line_to_run_is_given(add_program, tmp_path):
    with pytest.raises(SetupError, match=r"Redis 6.2 or later .*\n +(micromamba|brew) .*redis"):
        obtain(REDIS, tmp_path)


def test_apt_installs_despite_a_broken_source_and_brings_no_extras(add_program, tmp_path):
    package = add_program("package", "echo Redis server v=8.0.1")
    add_program("sudo", '[ "$1" = -n ] || "$@"')
    add_program(
        "apt-get",
        f'case "$DEBIAN_FRONTEND $*" in "noninteractive install "*--no-install-recommends*) '
        f'cp "{package}" "{tmp_path}/bin/redis-server";; *) exit 100;; esac',
    )
    assert obtain(REDIS, tmp_path).version == (8, 0, 1)


def test_someone_without_root_hears_of_micromamba(add_program, tmp_path, monkeypatch):
    add_program("apt-get", "exit 100")
    monkeypatch.setattr("os.geteuid", lambda: 1234)
    monkeypatch.setattr(programs.Account, "can_enter", lambda *_: True)
    with pytest.raises(SetupError, match=r"sudo apt-get .*\nWithout root, put micromamba"):
        obtain(REDIS, tmp_path)
