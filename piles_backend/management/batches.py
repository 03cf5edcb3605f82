"""Working through many games in batches, on several cores, with a progress bar on a terminal."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct, field
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from games.log.records import DamagedLog
from piles_backend.server.processes import run_all

BATCH = 20
WORTH_PROCESSES = 100
"""Fewer games are done before new processes could start."""


class WorkDone(Struct):
    games: int = 0
    events: int = 0
    damaged: list[DamagedLog] = field(default_factory=list)


Job = Callable[[Sequence[str]], WorkDone]


def work_through(games: Sequence[str], job: Job, title: str) -> WorkDone:
    """The sum of what the job did, with the damaged games in the order given."""
    total, console = WorkDone(), Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(title, total=len(games))

        def add(done: WorkDone) -> None:
            total.games += done.games
            total.events += done.events
            total.damaged += done.damaged
            bar.advance(task, done.games + len(done.damaged))

        batches = (partial(job, games[at : at + BATCH]) for at in range(0, len(games), BATCH))
        run_all(batches, add, parallel=len(games) >= WORTH_PROCESSES)
    return total


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def printable(text: object) -> str:
    """A message may quote damaged data, which must not reach a terminal as control codes."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text)[:1000])
