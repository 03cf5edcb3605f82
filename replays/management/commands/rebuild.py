"""`piles rebuild`"""

from collections.abc import Sequence
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DataError, IntegrityError
from django.db.models import Exists, Model, OuterRef

from games.log import history, sql
from games.log.bulk import rebuild_games
from games.log.models import Event, Game
from games.log.records import DamagedLog, Step
from replays.analytics.models import Mixup, Tally
from replays.management.batches import Report, counted, printable, work_through

DERIVED: tuple[type[Model], ...] = (*sql.DERIVED.values(), Tally, Mixup)

EVENTS_AT_ONCE = 10_000
"""Each is held with its state, so this bounds memory, and how long live games wait for a lock."""


class Command(BaseCommand):
    help = "Rebuild every derived table from the log. Games in play carry on meanwhile."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        report = work_through(history.all_games(), rebuild, "Rebuilding")
        removed = remove_rows_without_a_log()
        self.stdout.write(
            f"Rebuilt {counted(report.games, 'game')} from {counted(report.events, 'event')}."
        )
        if removed:
            self.stdout.write(f"Removed {counted(removed, 'derived row')} with no log.")
        for damage in report.damaged:
            self.stderr.write(printable(damage))
        if report.damaged:
            raise CommandError(f"{counted(len(report.damaged), 'damaged game')} left untouched.")


def rebuild(games: Sequence[str]) -> Report:
    report = Report()
    waiting: list[list[Step]] = []
    for game in games:
        try:
            waiting.append(list(history.steps(game)))
        except DamagedLog as damage:
            report.damaged.append(damage)
        if waiting and (game == games[-1] or sum(map(len, waiting)) >= EVENTS_AT_ONCE):
            _write(waiting, report)
            waiting = []
    return report


def _write(games: list[list[Step]], report: Report) -> None:
    """Events can fold and still be nonsense. Then games go alone, to find the one at fault."""
    try:
        rebuild_games(games)
    except (DamagedLog, DataError, IntegrityError, LookupError, OverflowError) as error:
        if len(games) > 1:
            for steps in games:
                _write([steps], report)
        else:
            head = games[0][-1]
            why = f"no rows can be derived from the log up to here ({error!r})"
            report.damaged.append(DamagedLog(head.game, head.record.seq, why))
    else:
        report.games += len(games)
        report.events += sum(map(len, games))


def remove_rows_without_a_log() -> int:
    removed = 0
    for model in DERIVED:
        logged = Event.objects.filter(game_id=OuterRef("id" if model is Game else "game_id"))
        removed += model._default_manager.filter(~Exists(logged)).delete()[0]
    return removed
