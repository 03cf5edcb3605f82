from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import psycopg
from django.core.management.base import BaseCommand, CommandError
from rich.console import Console
from rich.progress import Progress

from replays.analytics.export.exporter import Export
from replays.analytics.export.formats import FORMATS, ExportError
from replays.analytics.filters import RowFilter, Several
from replays.analytics.logins import connect_to_read
from replays.analytics.schema import VIEWS
from replays.analytics.selection import Selection


class Command(BaseCommand):
    help = "Write finished games' events, or another analytics table, to a file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--output", "-o", type=Path, required=True, help="A file, or - for standard output.")
        add("--format", type=str.lower, choices=FORMATS, help="By default, the file's extension.")
        add("--table", type=_table, choices=VIEWS, default="events")
        for name, field in RowFilter().fields.items():
            action = "append" if isinstance(field, Several) else "store"
            add(f"--{name}", action=action, help=str(field.help_text))
        add(
            "--bookmark",
            type=Path,
            metavar="FILE",
            help="Continue from the last export that used this file, which is made if it is new.",
        )

    def handle(self, *args: Any, output: Path, bookmark: Path | None, **options: Any) -> None:
        selection = _selection(options)
        format = options["format"] or output.suffix.lower().lstrip(".")
        if format not in FORMATS:
            raise CommandError(f"Choose a --format: {', '.join(FORMATS)}.")
        try:
            output = output.expanduser()
        except RuntimeError:
            raise CommandError(f"Cannot find the home folder in {output}.") from None
        for file in filter(None, (output, bookmark)):
            if file.is_dir():
                raise CommandError(f"{file} is a folder. Name a file.")
            if not file.parent.is_dir():
                raise CommandError(f"There is no folder {file.parent}.")
        terminal = Console(stderr=True)
        bar = Progress(console=terminal, redirect_stdout=False, disable=not terminal.is_terminal)
        task = bar.add_task(f"Exporting {selection.table}", total=None)
        try:
            with connect_to_read() as database, bar:
                export = Export(
                    database,
                    selection,
                    format,
                    lambda done, total: bar.update(task, completed=done, total=total),
                )
                rows = export.continuing(output, bookmark) if bookmark else export.to_path(output)
        except ExportError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"Cannot export to {output}: {error.strerror or error}.") from None
        except psycopg.Error as error:
            raise CommandError(f"Postgres stopped the export: {error}") from None
        self.stderr.write(f"Exported {rows:,} rows of {selection.table} to {output}.", str)


def _table(typed: str) -> str:
    return typed.strip().lower().removeprefix("analytics.")


def _selection(options: dict[str, Any]) -> Selection:
    names = RowFilter().get_fields()
    given = RowFilter(data={name: options[name] for name in names if options[name] is not None})
    if not given.is_valid():
        name, problems = next(iter(given.errors.items()))
        raise CommandError(f"--{name}: {problems[0]}")
    selection = Selection(options["table"], **given.validated_data)
    if selection.kind and selection.table != "events":
        raise CommandError(f"--kind filters events, and {selection.table} has no kinds.")
    return selection
