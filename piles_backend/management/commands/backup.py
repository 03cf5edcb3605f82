import os
from argparse import ArgumentParser
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from piles_backend.server.backups import back_up


class Command(BaseCommand):
    help = "Save every game, account and dispute to one file. The server can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "place", nargs="?", default=".", help="a new NAME.zip, or a folder to put one in"
        )

    def handle(self, *, place: str, **_: Any) -> None:
        file = Path(place)
        # Path.is_dir would raise on a place that this user cannot reach.
        if place.endswith("/") or not file.suffix or os.path.isdir(place):  # noqa: PTH112
            file /= f"piles-{datetime.now(UTC):%Y%m%d-%H%M%S}.zip"
        back_up(file)
        self.stdout.write(f"Saved {file}. Keep it private: it lets its holder sign in as anyone.")
