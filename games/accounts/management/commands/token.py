from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from rest_framework.authtoken.models import Token

from ...actions import replace_token
from ..accounts import active, existing


class Command(BaseCommand):
    help = "Print an account's API token."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--new", action="store_true", help="end the old token and make another")

    def handle(self, *, username: str, new: bool, **_: Any) -> None:
        player = active(existing(username))
        if new:
            replace_token(player)
        self.stdout.write(Token.objects.get_or_create(user=player)[0].key)
