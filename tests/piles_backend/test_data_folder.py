import os

import pytest

from piles_backend.data_folder import open_data_folder, remembered
from piles_backend.errors import SetupError


def test_a_value_is_chosen_once(tmp_path):
    assert remembered(tmp_path / "key", lambda: "first") == "first"
    assert remembered(tmp_path / "key", lambda: "second") == "first"


def test_another_user_s_folder_is_left_alone(tmp_path, monkeypatch):
    (tmp_path / "run").mkdir()
    monkeypatch.setenv("PILES_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    with pytest.raises(SetupError, match="belongs to another user"):
        open_data_folder()


def test_a_folder_that_cannot_be_made_is_explained(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PILES_DATA_DIR", str(tmp_path / "file" / "data"))
    with pytest.raises(SetupError, match="PILES_DATA_DIR"):
        open_data_folder()
