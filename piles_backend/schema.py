"""The API's OpenAPI schema."""

import threading
from typing import Any, ClassVar

from drf_spectacular.generators import SchemaGenerator


class CachedSchemaGenerator(SchemaGenerator):
    """Generates the schema once in a process: that is slow, and is not safe in two threads."""

    _lock = threading.Lock()
    _schema: ClassVar[dict[str, Any]] = {}

    def get_schema(self, request: Any = None, public: bool = False) -> dict[str, Any]:
        with self._lock:
            if not self._schema:
                # With no request and no version, so that the first caller shapes nothing.
                self._schema.update(SchemaGenerator().get_schema(public=True))
        return self._schema
