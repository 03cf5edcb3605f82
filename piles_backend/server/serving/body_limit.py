"""Refuses an oversized request as it arrives. Django would first save all of it to disk."""

import json
from typing import Any


class BodyLimit:
    def __init__(self, application: Any, limit: int) -> None:
        self.application = application
        self.limit = limit

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            await self.application(scope, receive, send)
            return
        if int(dict(scope["headers"]).get(b"content-length", 0)) > self.limit:
            await self._refuse(send)
            return

        received = 0

        async def receive_within_limit() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= self.limit:
                return message
            await self._refuse(send)
            return {"type": "http.disconnect"}

        await self.application(scope, receive_within_limit, send)

    async def _refuse(self, send: Any) -> None:
        detail = f"A request may hold at most {self.limit // 1024} KiB."
        headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        body = json.dumps({"code": "too_large", "detail": detail}).encode()
        await send({"type": "http.response.body", "body": body})
