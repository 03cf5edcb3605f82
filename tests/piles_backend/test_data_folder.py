import os
import subprocess
import sys

import pytest

from piles_backend.server.data_folder import prepare_data_folder, read_value, save_value, secret_key
from piles_backend.server.errors import SetupError
from piles_backend.server.private.postgres import PrivatePostgres
from tests.support.servers import environment


def test_a_value_is_chosen_once(tmp_path):
    save_value(tmp_path / "key", "first")
    save_value(tmp_path / "key", "second")
    assert read_value(tmp_path / "key") == "first"


def test_another_user_s_folder_is_left_alone(tmp_path, monkeypatch):
    (tmp_path / "run").mkdir()
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    with pytest.raises(SetupError, match="belongs to another user"):
        prepare_data_folder(tmp_path)


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match="PILES_DATA_DIR"):
        prepare_data_folder(tmp_path / "file" / "data")


def test_the_key_is_private_and_lasts(tmp_path):
    file = tmp_path / "new" / "secret_key"
    assert secret_key(file) == secret_key(file)
    assert file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("content", [b"", b"\xff", b"99999", b"port"])
def test_a_damaged_file_is_named(tmp_path, content):
    (tmp_path / "postgres_port").write_bytes(content)
    with pytest.raises(SetupError, match="postgres_port is damaged"):
        _ = PrivatePostgres(tmp_path).url


def test_importing_the_settings_writes_nothing(tmp_path):
    env = environment(PILES_DATA_DIR=tmp_path / "new", DATABASE_URL=None, REDIS_URL=None)
    subprocess.run([sys.executable, "-c", "import piles_backend.settings"], env=env, check=True)
    assert list(tmp_path.iterdir()) == []


def test_the_database_s_address_is_known_before_its_folder_is_made(data_folder):
    folder = data_folder.parent / "a" / "b"
    before, umask = PrivatePostgres(folder).url, os.umask(0o077)
    try:
        prepare_data_folder(folder)
    finally:
        os.umask(umask)
    assert PrivatePostgres(folder).url == before
