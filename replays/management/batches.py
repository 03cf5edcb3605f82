"""Working through many games in batches, on several cores, with a progress bar on a terminal."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor

import django
from msgspec import Struct, field
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from games.log.records import DamagedLog

BATCH = 20
WORTH_PROCESSES = 100
"""Fewer games are done before new processes could start."""
MAX_PROCESSES = 4


class Report(Struct):
    games: int = 0
    events: int = 0
    damaged: list[DamagedLog] = field(default_factory=list)


Job = Callable[[Sequence[str]], Report]


def work_through(games: Sequence[str], job: Job, title: str) -> Report:
    """The sum of the job's reports, with the damaged games in the order given."""
    total, console = Report(), Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(title, total=len(games))
        for report in _reports(games, job):
            total.games += report.games
            total.events += report.events
            total.damaged += report.damaged
            bar.advance(task, report.games + len(report.damaged))
    return total


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def printable(text: object) -> str:
    """A message may quote damaged data, which must not reach a terminal as control codes."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text)[:1000])


def _reports(games: Sequence[str], job: Job) -> Iterator[Report]:
    batches = (games[start : start + BATCH] for start in range(0, len(games), BATCH))
    processes = min(os.cpu_count() or 1, MAX_PROCESSES)
    if processes == 1 or len(games) < WORTH_PROCESSES:
        yield from map(job, batches)
        return
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _start_process)
    try:
        yield from pool.map(job, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    django.setup()
