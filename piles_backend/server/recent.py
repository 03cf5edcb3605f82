"""A cache that threads share, bounded by count and by size. It drops the least recently used."""

from collections import OrderedDict
from threading import Lock
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Recent(Generic[Value]):
    def __init__(self, max_count: int, max_size: int) -> None:
        self.max_count, self.max_size = max_count, max_size
        self._entries: OrderedDict[str, tuple[Value, int]] = OrderedDict()
        self._size = 0
        self._lock = Lock()

    def get(self, key: str) -> Value | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def put(self, key: str, value: Value, size: int) -> None:
        """The newest is kept whatever its size."""
        with self._lock:
            self._size += size - self._entries.pop(key, (value, 0))[1]
            self._entries[key] = value, size
            while len(self._entries) > 1 and (
                len(self._entries) > self.max_count or self._size > self.max_size
            ):
                self._size -= self._entries.popitem(last=False)[1][1]
