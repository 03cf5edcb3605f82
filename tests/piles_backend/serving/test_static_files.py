import os
from pathlib import Path

import httpx
import pytest
from django.contrib.staticfiles import finders

from piles_backend.server.serving.static_files import with_static_files
from tests.support.servers import run_piles

MODULE = "games/js/cards.js"


@pytest.mark.parametrize("encoding", ["br", "gzip"])
def test_modules_are_compressed_and_revalidated(server, encoding):
    url = f"{server.url}/static/{MODULE}"
    response = httpx.get(url, headers={"Accept-Encoding": encoding})
    assert response.content == Path(finders.find(MODULE)).read_bytes()
    assert response.headers["Content-Encoding"] == encoding
    assert response.headers["Content-Type"].startswith("text/javascript")
    assert response.headers["Cache-Control"] == "no-cache"
    assert httpx.get(url, headers={"If-None-Match": response.headers["ETag"]}).status_code == 304


def test_an_upgrade_changes_the_etag_even_with_the_same_size_and_date(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]

    def etag_of(content):
        (tmp_path / "module.js").write_text(content)
        os.utime(tmp_path / "module.js", (1, 1))
        return with_static_files(None).files["/static/module.js"].etag

    assert etag_of("one") == etag_of("one") != etag_of("two")


def test_collectstatic_works_and_starts_no_database(tmp_path):
    done = run_piles("collectstatic", "--noinput", PILES_DATA_DIR=tmp_path, DATABASE_URL=None)

    assert done.returncode == 0, done.stderr
    collected = tmp_path / "collected_static" / MODULE
    assert collected.read_bytes() == Path(finders.find(MODULE)).read_bytes()
    assert not (tmp_path / "postgres").exists()
