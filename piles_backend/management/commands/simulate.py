"""`piles simulate`: fills the log with finished games among bots."""

import secrets
import time
from argparse import ArgumentTypeError
from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from games.log.bulk import store_games
from games.rules.options import MAX_PLAYERS, MIN_PLAYERS
from games.simulation.series import Series
from games.simulation.stories import play_story
from piles_backend.server.processes import run_all
from replays.moderation import reasons

MOST_GAMES = 10_000_000

BATCH = 20
"""Games to a transaction."""

FEW_GAMES = 3 * BATCH
"""So few are played sooner than other processes could start."""


class Command(BaseCommand):
    help = "Store finished games among bots, played by the rules on a simulated clock."

    def add_arguments(self, parser: CommandParser) -> None:
        count, size = _between(0, MOST_GAMES), _between(MIN_PLAYERS, MAX_PLAYERS)
        add = parser.add_argument
        add("--games", type=count, default=0, metavar="N", help="how many games to store")
        add("--players", type=size, metavar="P", help="bots at each table (default: a mix)")
        add("--seed", type=int, metavar="S", help="the same seed gives the same play")
        add(
            "--disputes",
            type=count,
            default=0,
            metavar="N",
            help="how many games get an open dispute (adds games if there are too few)",
        )

    def handle(
        self, *, games: int, players: int | None, seed: int | None, disputes: int, **_: Any
    ) -> None:
        numbers = range(max(games, disputes))
        if not numbers:
            raise CommandError("Give --games N or --disputes N, with an N of 1 or more.")
        seed = secrets.randbelow(10**9) if seed is None else seed
        series = Series(seed, players, now=time.time_ns() // 10**6)
        batches = (
            partial(store_batch, series, numbers[first : first + BATCH], disputes)
            for first in numbers[::BATCH]
        )
        console = Console(stderr=True)
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        progress = Progress(*columns, console=console, disable=not console.is_terminal)
        task = progress.add_task("Playing", total=len(numbers))
        stored = events = 0
        began = time.perf_counter()

        def count(lengths: list[int]) -> None:
            nonlocal stored, events
            stored, events = stored + len(lengths), events + sum(lengths)
            progress.update(task, completed=stored)

        try:
            with progress:
                run_all(batches, count, parallel=len(numbers) > FEW_GAMES)
        finally:
            seconds = time.perf_counter() - began
            self.stdout.write(
                f"Stored {stored:,} {'game' if stored == 1 else 'games'}"
                + (f" ({min(disputes, stored):,} disputed)" if disputes else "")
                + f" with seed {seed}: {events:,} events in {seconds:.1f} s,"
                f" {events / seconds:,.0f} a second."
            )


def store_batch(series: Series, numbers: range, disputes: int) -> list[int]:
    """Stores these games, all or none, and gives their lengths. The lowest numbers are disputed."""
    stories = [play_story(series, number) for number in numbers if number < disputes]
    matches = [series.play(number) for number in numbers if number >= disputes]
    with transaction.atomic():
        for story in stories:
            story.open(reasons.keep(story.match.head.game, story.reason))
            matches.append(story.match)
        store_games([match.steps for match in matches])
    return [len(match.steps) for match in matches]


def _between(least: int, most: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        digits = text.strip().replace(",", "").replace("_", "")
        if not (digits.isdecimal() and least <= int(digits) <= most):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most:,}")
        return int(digits)

    return whole_number
