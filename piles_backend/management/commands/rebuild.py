"""`piles rebuild`"""

from collections.abc import Sequence
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DataError, IntegrityError
from django.db.models import Exists, Model, OuterRef
from rich.console import Console

from games.log import history, projections
from games.log.bulk import rebuild_games
from games.log.models import Event, Game
from games.log.projections import runner
from games.log.projections.models import ResultEntry, SkippedResult
from games.log.records import DamagedLog, Step
from games.parties import audit as party_audit
from piles_backend.management.batches import WorkDone, counted, printable, work_through


class Command(BaseCommand):
    help = "Rebuild every derived table from the log. Games in play carry on meanwhile."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        done = work_through(history.all_games(), rebuild, "Rebuilding")
        removed = remove_rows_without_a_log()
        parties, damaged_parties = party_audit.rebuild_all()
        runner.start_over()
        with Console(stderr=True).status("Running the projections"):
            stuck = runner.catch_up()
        self.stdout.write(
            f"Rebuilt {counted(done.games, 'game')} from {counted(done.events, 'event')}."
        )
        if parties:
            self.stdout.write(f"Parties rebuilt: {parties:,}.")
        if removed:
            self.stdout.write(f"Removed {counted(removed, 'derived row')} with no log.")
        skipped = SkippedResult.objects.all()
        problems: dict[str, object] = {str(each.game_id): each for each in skipped}
        problems |= {damage.game: damage for damage in done.damaged}
        for problem in (*problems.values(), *damaged_parties):
            self.stderr.write(printable(problem))
        if stuck:
            names = ", ".join(projection.name for projection in stuck)
            raise CommandError(f"These projections could not finish: {names}.")
        if problems:
            raise CommandError(f"{counted(len(problems), 'damaged game')} left untouched.")
        if damaged_parties:
            raise CommandError(f"Damaged parties left untouched: {len(damaged_parties):,}.")


def rebuild(games: Sequence[str]) -> WorkDone:
    done = WorkDone()
    heads: list[Step] = []
    for game in games:
        try:
            heads.append(history.head(game))
        except DamagedLog as damage:
            done.damaged.append(damage)
    if heads:
        _write(heads, done)
    return done


def _write(heads: list[Step], done: WorkDone) -> None:
    """Events that fold may still give bad rows. Each game is then written alone, to find which."""
    try:
        rebuild_games(heads)
    except (DamagedLog, DataError, IntegrityError, LookupError, OverflowError) as error:
        if len(heads) > 1:
            for head in heads:
                _write([head], done)
        else:
            why = f"no rows can be derived from the log up to here ({error!r})"
            done.damaged.append(DamagedLog(heads[0].game, heads[0].record.seq, why))
    else:
        done.games += len(heads)
        done.events += sum(head.record.seq for head in heads)


def remove_rows_without_a_log() -> int:
    removed = 0
    tables: list[type[Model]] = [*projections.game_tables(), ResultEntry]
    for model in tables:
        logged = Event.objects.filter(game_id=OuterRef("id" if model is Game else "game_id"))
        removed += model._default_manager.filter(~Exists(logged)).delete()[0]
    return removed
