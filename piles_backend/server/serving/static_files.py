"""Serves the apps' static files, compressed, with no collecting step.

Modules import each other by plain relative URLs, so a file's name cannot carry its version. Pages
name a folder that does: a digest of all the files, under which browsers keep them for good.
"""

import gzip
import hashlib
import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import brotli
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from piles_backend.server.data_folder import prepare_data_folder

UNUSED = ("rest_framework/",)  # Belongs to the browsable API, which is off.
ANY_VERSION = re.compile(r"/v-[0-9a-f]{12}/")


class VersionedStorage(StaticFilesStorage):
    folder = ""
    """Empty in a process that serves no files."""

    def url(self, name: str | None) -> str:
        return super().url(f"{self.folder}{name}")


class _Server(ServeStaticASGI):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """A page from before an upgrade gets today's file, and may not keep it."""
        if scope["path"].startswith(settings.STATIC_URL) and scope["path"] not in self.files:
            scope = {**scope, "path": ANY_VERSION.sub("/", scope["path"], count=1)}
        await super().__call__(scope, receive, send)


def with_static_files(application: Any, generated: Iterable[tuple[str, bytes]] = ()) -> Any:
    """`generated` gives the name and content of each file that is in no static folder."""
    prepare_data_folder(settings.DATA_DIR)
    server = _Server(
        application, max_age=None, allow_all_origins=False, add_headers_function=_add_headers
    )
    copies = {name: _cached(data, Path(name).suffix) for name, data in (*_sources(), *generated)}
    listing = " ".join(sorted(f"{name} {copy.name}" for name, copy in copies.items()))
    VersionedStorage.folder = f"v-{hashlib.sha256(listing.encode()).hexdigest()[:12]}/"
    for name, copy in copies.items():
        for folder in "", VersionedStorage.folder:
            server.add_file_to_dictionary(settings.STATIC_URL + folder + name, str(copy))
    return server


def _sources() -> Iterator[tuple[str, bytes]]:
    found = [entry for finder in get_finders() for entry in finder.list([".*"])]
    for name, storage in reversed(found):  # The first app to offer a name has the last word.
        if not name.startswith(UNUSED):
            yield name, Path(storage.path(name)).read_bytes()


def _cached(content: bytes, suffix: str) -> Path:
    """A copy named after its content, so that an upgrade cannot change what a worker is serving."""
    copy = settings.DATA_DIR / "static" / (hashlib.sha256(content).hexdigest()[:32] + suffix)
    if not copy.exists():
        copy.parent.mkdir(exist_ok=True)
        if suffix[1:] not in Compressor.SKIP_COMPRESS_EXTENSIONS:
            _write_whole(Path(f"{copy}.gz"), gzip.compress(content, mtime=0))
            _write_whole(Path(f"{copy}.br"), brotli.compress(content, quality=6))
        _write_whole(copy, content)
    return copy


def _write_whole(path: Path, content: bytes) -> None:
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(content)
    Path(draft.name).replace(path)


def _add_headers(headers: Any, path: str, url: str) -> None:
    for_good = ANY_VERSION.search(url)
    headers["Cache-Control"] = "max-age=31536000, immutable" if for_good else "no-cache"
    headers["ETag"] = f'W/"{Path(path).stem}"'
    headers["Content-Security-Policy"] = settings.CONTENT_POLICY
    headers["X-Content-Type-Options"] = "nosniff"
