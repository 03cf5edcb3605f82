import os
import re
from pathlib import Path

import httpx
import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from piles_backend.server.serving.static_files import VersionedStorage, with_static_files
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


def test_pages_name_files_that_may_be_kept_and_an_older_page_still_gets_its_own(server):
    [path] = set(re.findall(r'"(/static/[^"]+/site\.css)"', httpx.get(server.url).text))
    kept = httpx.get(server.url + path)
    older = httpx.get(server.url + re.sub("v-[0-9a-f]+", "v-" + "0" * 12, path))

    assert "immutable" in kept.headers["Cache-Control"]
    assert (older.content, older.headers["Cache-Control"]) == (kept.content, "no-cache")


def test_an_upgrade_changes_etag_and_address_though_size_and_date_stay(
    settings, tmp_path, monkeypatch
):
    monkeypatch.setattr(VersionedStorage, "folder", "")
    settings.STATICFILES_DIRS = [tmp_path]

    def etag_of(content):
        (tmp_path / "module.js").write_text(content)
        os.utime(tmp_path / "module.js", (1, 1))
        return with_static_files(None).files["/static/module.js"].etag, static("module.js")

    assert etag_of("one") == etag_of("one")
    assert not set(etag_of("one")) & set(etag_of("two"))


def test_collectstatic_works_and_starts_no_database(tmp_path):
    done = run_piles("collectstatic", "--noinput", PILES_DATA_DIR=tmp_path, DATABASE_URL=None)

    assert done.returncode == 0, done.stderr
    collected = tmp_path / "collected_static" / MODULE
    assert collected.read_bytes() == Path(finders.find(MODULE)).read_bytes()
    assert not (tmp_path / "postgres").exists()
