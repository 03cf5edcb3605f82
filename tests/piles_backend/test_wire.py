"""The adapter for servers without the extension."""

import asyncio

from piles_backend.server.wire import MAX_UNSENT_BYTES, NOT_READING, AsgiWire


def test_a_client_that_stops_reading_is_closed_and_its_backlog_dropped():
    async def run():
        sent, reading = asyncio.Queue(maxsize=1), []
        wire = AsgiWire(sent.put)
        for _ in range(2 * MAX_UNSENT_BYTES // 1024):
            wire.send(b"x" * 1024)
            await asyncio.sleep(0)
        while (message := await sent.get())["type"] == "websocket.send":
            reading.append(message)
        return len(reading), message["code"]

    assert asyncio.run(run()) == (2, NOT_READING)


def test_a_paused_wire_takes_no_further_message_until_it_is_ready():
    async def run():
        wire, backlog = AsgiWire(None), []

        def on_message(message):
            backlog.append(message)
            wire.pause_until(lambda: not backlog)

        wire.start_reading(on_message, on_pong=None)
        feeding = asyncio.create_task(wire.feed(b"one"))
        await asyncio.sleep(0.03)
        assert (backlog, feeding.done()) == ([b"one"], False)
        backlog.clear()
        await asyncio.wait_for(feeding, 30)

    asyncio.run(run())
