from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from ...actions import ADMIN, set_role
from ...models import ANALYST, MODERATOR, Player
from ...names import MAX_NAME, clean_username
from ..accounts import active, existing, link_for


class Command(BaseCommand):
    help = "Give a role, making the account if it is new, and print a one-time sign-in link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument(
            "role", type=lambda typed: typed.strip().lower(), choices=(MODERATOR, ANALYST, ADMIN)
        )
        parser.add_argument("--revoke", action="store_true", help="take the role away instead")

    def handle(self, *, username: str, role: str, revoke: bool, **_: Any) -> None:
        if revoke:
            player = existing(username)
            set_role(player, role, held=False)
            self.stdout.write(f"{player.username} does not have the role {role} any more.")
            return
        try:
            folded = clean_username(username)
        except ValidationError as error:
            raise CommandError(error.message) from None
        details = {"name": username.strip()[:MAX_NAME], "password": make_password(None)}
        player, is_new = Player.objects.get_or_create(username=folded, defaults=details)
        set_role(active(player), role)
        which = "new account" if is_new else f"account made on {player.date_joined:%Y-%m-%d}"
        self.stdout.write(f"Gave the role {role} to {player.username} ({which}).")
        self.stdout.write(link_for(player))
