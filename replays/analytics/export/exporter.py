"""One export, from choosing its games to naming its file."""

import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import psycopg

from ..schema import VIEWS
from ..schema.catalogue import fields_of
from ..selection import Selection, Span
from .bookmark import open_bookmark
from .files import Draft
from .formats import FORMATS, ExportError
from .reader import read_in_order


@dataclass
class Export:
    """Each way of running it returns the number of rows."""

    database: psycopg.Connection
    selection: Selection
    format: str
    on_progress: Callable[[int, int], None] = lambda done, total: None

    def to_path(self, output: Path) -> int:
        if str(output) == "-":
            return self._write(sys.stdout.buffer, self._spans())
        if output.exists() and not output.is_file():  # A pipe or a device must not be replaced.
            with output.open("wb") as stream:
                return self._write(stream, self._spans())
        with Draft(output.resolve()) as draft:
            rows = self._write(draft.file, self._spans(), draft.sync)
            draft.publish()
        return rows

    def continuing(self, output: Path, bookmark_file: Path) -> int:
        """Exports what the bookmark has not seen, and moves it on."""
        if not VIEWS[table := self.selection.table].follows_log:
            raise ExportError(f"A bookmark would miss new {table}. Export them without one.")
        target, bookmark_file = output.resolve(), bookmark_file.resolve()
        if str(output) == "-" or target == bookmark_file:
            raise ExportError("With --bookmark, --output must name a new file of its own.")
        with open_bookmark(bookmark_file, self.selection) as bookmark:
            if bookmark.finish_last_export():
                print(f"Finished the interrupted export {bookmark.output}.", file=sys.stderr)
            if target.exists():
                raise ExportError(
                    f"{output} exists, and may hold rows that the bookmark will not give again. "
                    "Move it away, or choose another name."
                )
            spans = bookmark.rest_of(self._spans())
            with Draft(target) as draft:
                rows = self._write(draft.file, spans, draft.sync)
                bookmark.commit(bookmark_file, spans, draft)
                draft.publish()
        return rows

    def _spans(self) -> list[Span]:
        return self.selection.spans(self.database)

    def _write(
        self, file: BinaryIO, spans: list[Span], sync: Callable[[], None] | None = None
    ) -> int:
        """Syncs after each batch, so that the disk works while Postgres does."""
        sync = sync or file.flush
        format = FORMATS[self.format](file, fields_of(self.database, self.selection.table))
        batches = list(self.selection.batches(spans))
        queries = (self.selection.query(batch, format.encoding) for batch in batches)
        total = 0
        with closing(format), closing(read_in_order(queries, format.read)) as results:
            for done, blocks in enumerate(results, 1):
                for rows, count in blocks:
                    if count:
                        format.write(rows)
                    total += count
                sync()
                self.on_progress(done, len(batches))
        sync()
        return total
