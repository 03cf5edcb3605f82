"""Finding every kind of event or command, so that nobody keeps a list of them."""

from collections.abc import Iterator
from typing import TypeVar

T = TypeVar("T")


def kinds_of(base: type[T]) -> Iterator[type[T]]:
    """The classes below it that have none below them."""
    for kind in base.__subclasses__():
        yield from kinds_of(kind) if kind.__subclasses__() else [kind]
