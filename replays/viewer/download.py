"""Sending a game's file. A long one is read and sent a page at a time."""

from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from rest_framework.request import Request

from games.api.seal import copy_for
from games.log.models import Game
from piles_backend.server.answer_cache import etag_of, not_modified

from . import game_file
from .recording import PAGE_EVENTS, recording_of

CHUNK_EVENTS = 1000

_reader = ThreadPoolExecutor(1, "downloads")


def download(request: Request, game: Game) -> HttpResponseBase:
    head = recording_of(game.id).head
    last, before_result = head.record.seq, (game.result_seq or 1) - 1
    ending = copy_for(request.user, game, before_result, last - before_result)
    opening = game_file.opening(head, *ending)  # Its last hash vouches for all the rest.
    if unchanged := not_modified(request, tagged := HttpResponse(), etag_of(opening)):
        return unchanged

    def chunks() -> Iterator[bytes]:
        yield opening
        for after in range(0, last, CHUNK_EVENTS):
            count = min(CHUNK_EVENTS, last - after)
            yield game_file.lines(copy_for(request.user, game, after, count).records)
        yield game_file.CLOSING

    headers = {
        **tagged.headers,
        "Content-Type": "application/json",
        "Content-Disposition": f'attachment; filename="piles-{game.id}.json"',
    }
    if last <= PAGE_EVENTS:
        return HttpResponse(chunks(), headers=headers)
    connection.close()  # Django would keep it until the last chunk has gone.
    return StreamingHttpResponse(_on_demand(chunks()), headers=headers)


async def _on_demand(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Django would gather all of an ordinary iterator first. All downloads share one thread."""

    def read() -> bytes | None:
        try:
            return next(chunks, None)
        finally:
            connection.close()  # A slow reader must not keep it from the pool.

    read_next = sync_to_async(read, thread_sensitive=False, executor=_reader)
    while (chunk := await read_next()) is not None:
        yield chunk
