"""Answers that are dear to make and cannot change: made once, kept compressed, sent with an ETag.

The ETag is a digest of the answer itself, so it holds across processes and releases.
"""

import gzip
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language

from .recent import Recent
from .turns import Turns

MAX_BYTES = 16 * 2**20
MAX_ANSWERS = 5000


class Kept(NamedTuple):
    etag: str
    compressed: bytes


_kept = Recent[Kept](MAX_ANSWERS, MAX_BYTES)


def cached_answer(
    request: HttpRequest,
    depends_on: object,
    make: Callable[[], bytes],
    turns: Turns,
    content_type: str = "application/json",
) -> HttpResponse:
    """Call it once access has been checked. Raises `Busy`.

    The `repr` of `depends_on` must hold all that shapes the answer, beside address and language.
    """
    parts = request.build_absolute_uri(), get_language(), content_type, depends_on
    key = sha256(repr(parts).encode()).hexdigest()
    if (kept := _kept.get(key)) is None:
        with turns.take():
            if (kept := _kept.get(key)) is None:  # Someone ahead in the line may have made it.
                body = make()
                kept = Kept(etag_of(body), gzip.compress(body, 4))
                _kept.put(key, kept, len(kept.compressed))
    response = HttpResponse(content_type=content_type, headers={"Vary": "Accept-Encoding"})
    if unchanged := not_modified(request, response, kept.etag):
        return unchanged
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        response.content, response["Content-Encoding"] = kept.compressed, "gzip"
    else:
        response.content = gzip.decompress(kept.compressed)
    return response


def etag_of(content: bytes) -> str:
    return f'W/"{sha256(content).hexdigest()[:32]}"'


def not_modified(request: HttpRequest, response: HttpResponse, etag: str) -> HttpResponse | None:
    """Tags the response. Returns what to send in its place if the client has it already."""
    response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
    answer = get_conditional_response(request, etag, response=response)
    return None if answer is response else answer
