"""What a series of exports has delivered so far: each game's last exported event.

A game's events commit in order, so a mark for each game misses nothing. A time or a global number
would skip whatever commits late.
"""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from ..selection import Selection, Span
from .files import Draft, publish
from .formats import ExportError


class Bookmark(msgspec.Struct):
    selection: Selection
    marks: dict[str, int]
    draft: str = ""
    output: str = ""
    """The last export. Saving the bookmark commits it, and the draft is then renamed."""

    def rest_of(self, spans: list[Span]) -> list[Span]:
        rest = (span._replace(after=self.marks.get(span.game, 0)) for span in spans)
        return [span for span in rest if span.size > 0]

    def commit(self, file: Path, spans: list[Span], export: Draft) -> None:
        marks = self.marks | {span.game: span.last for span in spans}
        moved = Bookmark(self.selection, marks, str(export.path), str(export.target))
        with Draft(file) as draft:
            draft.file.write(msgspec.json.encode(moved))
            draft.sync()
            export.keep()
            draft.publish()

    def finish_last_export(self) -> bool:
        """Renames the last export if it was stopped just after its commit, and says whether."""
        if stopped := bool(self.draft) and Path(self.draft).exists():
            publish(Path(self.draft), Path(self.output))
        return stopped


@contextmanager
def open_bookmark(file: Path, selection: Selection) -> Iterator[Bookmark]:
    """Reads or starts a bookmark. Without the lock, two exports would deliver the same events."""
    with file.with_name(f".{file.name}.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ExportError(f"Another export is using the bookmark {file}.") from None
        yield _read(file, selection) if file.exists() else Bookmark(selection, {})


def _read(file: Path, selection: Selection) -> Bookmark:
    try:
        bookmark = msgspec.json.decode(file.read_bytes(), type=Bookmark)
    except msgspec.MsgspecError:
        raise ExportError(
            f"{file} is not a bookmark. Name the file that an earlier export's --bookmark made, "
            "or a new file to start from the beginning."
        ) from None
    if bookmark.selection != selection:
        made_for = msgspec.json.encode(bookmark.selection).decode()
        raise ExportError(
            f"The bookmark {file} was made for another table or other filters: "
            f"{'all events' if made_for == '{}' else made_for}. Use those, or a new bookmark."
        )
    return bookmark
