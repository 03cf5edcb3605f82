import asyncio

from asgiref.sync import sync_to_async
from django.http import HttpResponse
from django.test import RequestFactory

from piles_backend import request_queue
from piles_backend.server.turns import Turns


def handler_of(view, monkeypatch):
    monkeypatch.setattr(request_queue, "AT_ONCE", 1)
    monkeypatch.setattr(request_queue, "MAX_WAITING", 1)
    handler = request_queue.QueueingHandler()
    handler.get_response_async = view
    return lambda path: asyncio.create_task(handler.run_get_response(RequestFactory().get(path)))


def test_requests_wait_for_a_place_or_are_refused_but_a_probe_goes_ahead(monkeypatch):
    async def scene():
        entered, go_on = [], asyncio.Event()

        async def view(request):
            entered.append(request.path)
            if request.path == "/api/first/":
                await go_on.wait()
            return HttpResponse()

        ask = handler_of(view, monkeypatch)
        first, second, third, probe = map(ask, ["/api/first/", "/api/2/", "/api/3/", "/healthz"])
        assert [(await each).status_code for each in (third, probe)] == [503, 200]
        assert entered == ["/api/first/", "/healthz"]
        go_on.set()
        assert [(await each).status_code for each in (first, second)] == [200, 200]

    asyncio.run(scene())


def test_one_that_waits_for_heavy_work_lets_the_next_in(monkeypatch):
    line = Turns(at_once=1, waiting=1)

    def view(request):
        if request.path == "/heavy/":
            with line.take():
                pass
        return HttpResponse()

    async def scene():
        ask = handler_of(sync_to_async(view, thread_sensitive=False), monkeypatch)
        with line.take():
            heavy = ask("/heavy/")
            assert (await ask("/light/")).status_code == 200
            assert not heavy.done()
        assert (await heavy).status_code == 200

    asyncio.run(scene())
