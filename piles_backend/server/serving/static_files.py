"""Serves the apps' static files, compressed, with no collecting step.

Modules import each other by plain relative URLs, so a file's name cannot carry its version.
Browsers therefore ask each time, and the ETag, a digest of the content, spares them the download.
"""

import gzip
import hashlib
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import brotli
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from piles_backend.server.data_folder import prepare_data_folder

UNUSED = ("rest_framework/",)  # Belongs to the browsable API, which is off.


def with_static_files(application: Any, generated: Iterable[tuple[str, bytes]] = ()) -> Any:
    """`generated` gives the name and content of each file that is in no static folder."""
    prepare_data_folder(settings.DATA_DIR)
    server = ServeStaticASGI(
        application, max_age=None, allow_all_origins=False, add_headers_function=_add_headers
    )
    for name, content in (*_sources(), *generated):
        copy = _cached(content, Path(name).suffix)
        server.add_file_to_dictionary(settings.STATIC_URL + name, str(copy))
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
    headers["Cache-Control"] = "no-cache"
    headers["ETag"] = f'W/"{Path(path).stem}"'
    headers["Content-Security-Policy"] = settings.CONTENT_POLICY
    headers["X-Content-Type-Options"] = "nosniff"
