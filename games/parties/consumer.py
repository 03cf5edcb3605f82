"""The consumer of `/ws/parties/ID/`. It only tells: whatever people do goes over REST."""

from ..live.base_consumer import PING_SECONDS, BaseConsumer
from ..live.identity import Credentials
from ..protocol.frames import encode
from . import hub


class PartyConsumer(BaseConsumer):
    async def _enter(self, player: str | None, credentials: Credentials) -> None:
        route = self.scope["url_route"]["kwargs"]
        viewer = hub.Viewer(player, wants_all=route.get("wants_all", False))
        hub.enter(self._worker, route["party"], self._listener, viewer)
        self._wire.start_reading(self._on_frame, lambda _: None)
        self._ping_in(PING_SECONDS)

    def _leave(self) -> None:
        hub.leave(self.scope["url_route"]["kwargs"]["party"], self._listener)
        self._worker.close_socket(self._listener, None)

    def _on_frame(self, frame: bytes) -> None:
        if not self._bucket.spend():
            self._listener.dismiss("too_fast")

    def _ping(self) -> None:
        """A page takes silence for a lost connection."""
        self._wire.check_alive()
        self._wire.send(encode([{"type": "ping", "n": 0}]))
        self._ping_in(PING_SECONDS)
