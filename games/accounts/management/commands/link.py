from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from ..accounts import active, existing, link_for


class Command(BaseCommand):
    help = "Print a one-time sign-in link, for someone who has forgotten their password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **_: Any) -> None:
        self.stdout.write(link_for(active(existing(username))))
