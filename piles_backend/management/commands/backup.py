from argparse import ArgumentParser
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from piles_backend.backups import back_up


class Command(BaseCommand):
    help = "Save every game, account and dispute to one file. The server can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, default=".", help="a new file, or a folder to put one in"
        )

    def handle(self, *, file: Path, **_: Any) -> None:
        if file.is_dir():
            file /= f"piles-{datetime.now(UTC):%Y%m%d-%H%M%S}.zip"
        back_up(file)
        self.stdout.write(f"Saved {file}. Keep it private: it lets its holder sign in as anyone.")
