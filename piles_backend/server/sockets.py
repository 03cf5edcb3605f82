"""The `Wire` of `piles serve`: an open WebSocket's frames, on picows.

picows checks opcodes, masks, lengths and the form of control frames. The rest of RFC 6455 is here.
"""

import asyncio
import logging
from collections.abc import Callable
from time import monotonic

from picows import WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport

from piles_backend.server.wire import MAX_FRAME_BYTES, PAUSE_POLL_SECONDS, Handler

logger = logging.getLogger(__name__)

MAX_ODD_FRAMES = 500
"""Pings, pongs, fragments and binary frames between two calls of `check_alive`."""
QUIET_SECONDS = 9
DEAD_SECONDS = 29
CLOSING_SECONDS = 2
CLOSE_CODES = (range(1000, 1004), range(1007, 1015), range(3000, 5000))
"""Those that a close frame may carry (RFC 6455, section 7.4, and IANA's registry)."""

TEXT = WSMsgType.TEXT


class PicowsWire(WSListener):
    """Reads nothing until `start_reading`, and cuts off a client that has stopped reading."""

    __slots__ = (
        *("_transport", "_socket", "_loop", "_on_message", "_on_pong", "_closing", "_paused"),
        *("_fragments", "_fragments_type", "_odd_frames", "_heard_at", "on_closed"),
    )
    _socket: WSTransport

    def __init__(self, transport: asyncio.Transport, on_closed: Callable[[], None]) -> None:
        self._transport = transport
        self._loop = asyncio.get_running_loop()
        self._on_message: Handler = _ignore
        self._on_pong: Handler = _ignore
        self._closing = False
        self._paused = False
        self._fragments = b""
        self._fragments_type: WSMsgType | None = None
        self._odd_frames = 0
        self._heard_at = monotonic()
        self.on_closed = on_closed

    def send(self, frame: bytes) -> None:
        self._socket.send(TEXT, frame)

    def start_reading(self, on_message: Handler, on_pong: Handler) -> None:
        if not self._closing:
            self._on_message, self._on_pong = on_message, on_pong
        self._resume()

    def pause_until(self, ready: Callable[[], bool]) -> None:
        def check() -> None:
            if ready() or self._closing:
                self._resume()
            else:
                self._loop.call_later(PAUSE_POLL_SECONDS, check)

        if not self._paused and not self._transport.is_closing():
            self._paused = True
            self._transport.pause_reading()
            check()

    def ping(self, payload: bytes) -> None:
        self._socket.send_ping(payload)

    def check_alive(self) -> None:
        self._odd_frames = 0
        silence = 0 if self._paused else monotonic() - self._heard_at
        if silence > DEAD_SECONDS:
            self._transport.abort()
        elif silence > QUIET_SECONDS:
            self.ping(b"")

    def close(self, code: WSCloseCode = WSCloseCode.OK) -> None:
        """Waits a moment for the client's close frame: a reset could cost it our last message."""
        if not self._closing:
            self._stop_delivering()
            self._socket.send_close(code)
            self._resume()
            self._loop.call_later(CLOSING_SECONDS, self._transport.abort)

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._socket = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        self._heard_at = monotonic()
        # When picows refuses a frame itself, it goes on reading for a moment.
        if transport.is_close_frame_sent or frame.rsv1 or frame.rsv2 or frame.rsv3:
            self.close(WSCloseCode.PROTOCOL_ERROR)
        elif frame.msg_type is TEXT and frame.fin and self._fragments_type is None:
            self._deliver(frame.get_payload_as_bytes(), TEXT)
            return
        self._odd_frames += 1
        if frame.msg_type is WSMsgType.CLOSE:
            self._answer_close(frame.get_payload_as_bytes())
        elif self._odd_frames > MAX_ODD_FRAMES:
            self.close(WSCloseCode.POLICY_VIOLATION)
            self._transport.pause_reading()
        elif frame.msg_type is WSMsgType.PING:
            transport.send_pong(frame.get_payload_as_bytes())
        elif frame.msg_type is WSMsgType.PONG:
            self._on_pong(frame.get_payload_as_bytes())
        elif not self._closing:
            self._add_fragment(frame)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._stop_delivering()
        self.on_closed()
        del self.on_closed  # It refers back to this wire.

    def pause_writing(self) -> None:
        self._loop.call_soon(self._transport.abort)

    def resume_writing(self) -> None:
        pass

    def _answer_close(self, payload: bytes) -> None:
        code = int.from_bytes(payload[:2]) if payload else 1000
        is_valid = any(code in codes for codes in CLOSE_CODES)
        self.close(code if is_valid else WSCloseCode.PROTOCOL_ERROR)  # type: ignore[arg-type]
        self._transport.close()

    def _add_fragment(self, frame: WSFrame) -> None:
        continues = frame.msg_type is WSMsgType.CONTINUATION
        if continues != (self._fragments_type is not None):
            self.close(WSCloseCode.PROTOCOL_ERROR)
            return
        kind = self._fragments_type or frame.msg_type
        message = self._fragments + frame.get_payload_as_bytes()
        if len(message) > MAX_FRAME_BYTES:
            self.close(WSCloseCode.MESSAGE_TOO_BIG)
        elif frame.fin:
            self._fragments, self._fragments_type = b"", None
            self._deliver(message, kind)
        else:
            self._fragments, self._fragments_type = message, kind

    def _deliver(self, message: bytes, kind: WSMsgType) -> None:
        if not message.isascii() and kind is TEXT and not _is_utf8(message):
            self.close(WSCloseCode.INVALID_TEXT)
            return
        try:
            self._on_message(message)
        except Exception:
            logger.exception("A frame could not be handled")
            self.close(WSCloseCode.INTERNAL_ERROR)

    def _stop_delivering(self) -> None:
        self._closing, self._on_message, self._on_pong = True, _ignore, _ignore

    def _resume(self) -> None:
        self._paused, self._heard_at = False, monotonic()
        if not self._transport.is_closing():
            self._transport.resume_reading()


def _is_utf8(message: bytes) -> bool:
    try:
        message.decode()
    except UnicodeDecodeError:
        return False
    return True


def _ignore(payload: bytes) -> None:
    pass
