from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from piles_backend.server.backups import restore


class Command(BaseCommand):
    help = "Fill an empty data folder or database from a backup."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file made by `piles backup`")

    def handle(self, *, file: Path, **_: Any) -> None:
        restore(file)
        self.stdout.write(f"Restored {file}. `piles verify` checks every game.")
