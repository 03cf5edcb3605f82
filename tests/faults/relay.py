"""A stretch of network on loopback, which can be cut or fall silent."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field


@dataclass(eq=False)
class Line:
    ends: list = field(default_factory=list)
    loses_questions: bool = False
    loses_answers: bool = False


class Relay:
    """Passes connections on to a Unix socket's path, or to a port. It runs on the crowd's loop."""

    def __init__(self, crowd, target, latency=0):
        """`latency` is the seconds that answers take on their way back."""
        self._crowd, self._target, self._latency = crowd, target, latency
        self._lines = set()
        self._passable = asyncio.Event()
        self._passable.set()
        self._listener = crowd.call(asyncio.start_server(self._serve, "127.0.0.1", 0))
        self.port = self._listener.sockets[0].getsockname()[1]
        self.ws_url = f"ws://127.0.0.1:{self.port}"

    def cut(self):
        """Ends every connection at once."""
        self._crowd.soon(lambda: [end.abort() for line in self._lines for end in line.ends])

    def silence(self, questions=True):
        """Open connections never answer again, and new ones wait for `restore`.

        Without `questions`, the far end still hears and does what it is asked.
        """

        def fall_silent():
            self._passable.clear()
            for line in self._lines:
                line.loses_questions, line.loses_answers = questions, True

        self._crowd.soon(fall_silent)

    def restore(self):
        self._crowd.soon(self._passable.set)

    def close(self):
        self._crowd.soon(self._listener.close)
        self.cut()

    async def _serve(self, near_reader, near):
        line = Line([near.transport])
        try:
            with suppress(OSError, asyncio.CancelledError):
                await self._passable.wait()
                self._lines.add(line)
                far_reader, far = await self._connect()
                line.ends.append(far.transport)
                await asyncio.gather(
                    _copy(near_reader, far, lambda: line.loses_questions),
                    _copy(far_reader, near, lambda: line.loses_answers, self._latency),
                )
        finally:
            self._lines.discard(line)
            for end in line.ends:
                end.close()

    def _connect(self):
        if isinstance(self._target, int):
            return asyncio.open_connection("127.0.0.1", self._target)
        return asyncio.open_unix_connection(self._target)


async def _copy(reader, writer, is_lost, latency=0):
    with suppress(OSError):
        while data := await reader.read(65536):
            if latency:
                await asyncio.sleep(latency)
            if not is_lost() and not writer.is_closing():
                writer.write(data)
    writer.close()
