import io
import zipfile
from contextlib import suppress

import pytest
from django.conf import settings
from django.test import override_settings
from psycopg.conninfo import make_conninfo

from games.accounts.models import Player
from games.parties.actions import create as create_party
from games.parties.rules.events import PartyOptions
from piles_backend.server import backups
from piles_backend.server.backups import back_up, restore
from piles_backend.server.errors import SetupError
from piles_backend.server.private.postgres import PrivatePostgres
from piles_backend.server.private.programs import Program
from tests.conftest import administer
from tests.support.servers import run_piles

HISTORY = """
from django.conf import settings
from django.db import connection
cursor = connection.cursor()
cursor.execute("SELECT md5(string_agg(e::text, '' ORDER BY game_id, seq)) FROM games_event e")
print(cursor.fetchone(), Player.objects.get(username="zoe").name, settings.SECRET_KEY)
"""


def succeed(*arguments, **env):
    done = run_piles(*arguments, **env)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_backup_restores_to_an_empty_folder_and_every_game_verifies(empty_database, tmp_path):
    Player.objects.create(username="zoe", name="Zoë")
    succeed("simulate", "--games", 2, "--players", 2, "--seed", 1)
    create_party("organiser", PartyOptions(), None)
    back_up(file := tmp_path / "my backup.zip")
    assert file.stat().st_mode & 0o777 == 0o600

    elsewhere = {"PILES_DATA_DIR": tmp_path / "new", "DATABASE_URL": None}
    succeed("restore", file, **elsewhere)
    with PrivatePostgres(tmp_path / "new").in_use():
        verified = succeed("verify", **elsewhere)
        assert "Verified 2 games" in verified and "Parties verified: 1." in verified
        history = "shell", "-v0", "-c", HISTORY
        assert succeed(*history, **elsewhere) == succeed(*history)


def test_nothing_is_overwritten(empty_database, tmp_path):
    back_up(file := tmp_path / "backup.zip")
    with pytest.raises(SetupError, match="already exists"):
        back_up(file)
    with pytest.raises(SetupError, match="not empty"):
        restore(file)


def test_a_damaged_or_missing_backup_is_refused(tmp_path):
    with pytest.raises(SetupError, match="No such file"):
        restore(file := tmp_path / "backup.zip")
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("database.dump", "original")
    file.write_bytes(file.read_bytes().replace(b"original", b"0riginal"))
    with pytest.raises(SetupError, match="damaged"):
        restore(file)


def test_a_new_folder_is_made_and_not_taken_for_a_file_s_name(empty_database, tmp_path):
    succeed("backup", folder := tmp_path / "new" / "backups")
    assert [zipfile.is_zipfile(file) for file in folder.glob("piles-*.zip")] == [True]


def test_no_damaged_bit_restores_with_another_key(tmp_path, monkeypatch):
    class Accepted(Exception):
        pass

    def accept():
        raise Accepted

    monkeypatch.setattr(backups, "running_services", accept)
    with zipfile.ZipFile(file := tmp_path / "backup.zip", "w") as archive:
        archive.writestr("database.dump", "tables")
        archive.writestr("secret_key", "the key")
    sound = file.read_bytes()
    for bit in range(8 * len(sound)):
        damaged = bytearray(sound)
        damaged[bit // 8] ^= 1 << bit % 8
        file.write_bytes(damaged)
        with suppress(SetupError):
            try:
                restore(file)
            except Accepted:  # Some bits, such as a date's, do not matter.
                assert zipfile.ZipFile(file).read("secret_key") == b"the key"


def test_a_newer_client_s_settings_are_left_out_but_data_is_not():
    head = b"SET lock_timeout = 0;\nSET transaction_timeout = 0;\n"
    body = b"-- Name: words; Type: TABLE\nCOPY words FROM stdin;\nSET anything = 0;\n"
    backups._copy_script(io.BytesIO(head + body), sent := io.BytesIO(), {b"lock_timeout"})
    assert sent.getvalue() == b"SET lock_timeout = 0;\n" + body


def test_a_client_too_new_to_trust_saves_nothing(database, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "find", lambda *_: [Program((99,), tmp_path / "pg_dump")])
    with pytest.raises(SetupError, match=r"pg_dump \d+ is not installed"):
        back_up(tmp_path / "backup.zip")
    assert list(tmp_path.iterdir()) == []


def test_a_dump_that_breaks_off_restores_nothing(database, tmp_path):
    back_up(whole := tmp_path / "whole.zip")
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(tmp_path / "cut.zip", "w") as cut:
        cut.writestr("database.dump", source.read("database.dump")[:-40])
        cut.writestr("secret_key", "another key")
    key = settings.SECRET_KEY_FILE.read_text()
    administer("CREATE DATABASE half_restored")
    url = make_conninfo(settings.DATABASE_URL, dbname="half_restored")
    with override_settings(DATABASE_URL=url):
        with pytest.raises(SetupError, match="pg_restore failed"):
            restore(tmp_path / "cut.zip")
        assert not backups._has_tables()
    assert settings.SECRET_KEY_FILE.read_text() == key


def test_no_secret_is_on_a_command_line(database):
    url = make_conninfo(settings.DATABASE_URL, password="hunter2", sslpassword="hunter3")
    with (
        override_settings(DATABASE_URL=url),
        backups._connected(backups._clients()[0], "psql", "-c", "SELECT") as psql,
    ):
        assert "hunter" not in str(psql.args)
