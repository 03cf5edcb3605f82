from argparse import ArgumentParser
from typing import Any

import psycopg
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from piles_backend.services import disconnect
from replays.analytics import logins
from replays.analytics.models import PasswordChange


class Command(BaseCommand):
    help = "Make the analysts' read-only database login, and print its URL. Safe to repeat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--new-password", action="store_true", help="Stop the URL that was printed before."
        )
        parser.add_argument(
            "--sql", action="store_true", help="Print SQL for a database administrator to run."
        )

    def handle(self, *args: Any, new_password: bool, sql: bool, **options: Any) -> None:
        owner = logins.owner_connection()
        with transaction.atomic():
            if new_password:
                PasswordChange.objects.create()
            analyst, console = logins.analyst_login(), logins.console_login()
            if sql:
                for login in (analyst, console):
                    self.stdout.write(";\n".join(logins.statements(owner, login)) + ";")
            else:
                self.provide(owner, analyst, console)
        url = analyst.url()
        if (private := settings.PRIVATE_POSTGRES) and not settings.REPLICA_URL:
            url = analyst.url(host="127.0.0.1", port=private.port)
            disconnect()
            private.admit_over_tcp(analyst.role)
            note = "This URL works on this machine, while `piles serve` is running:"
            self.stderr.write(note, style_func=str)
        self.stdout.write(f"-- The analysts' URL is then {url}" if sql else url)

    def provide(self, owner: psycopg.Connection, *wanted: logins.Login) -> None:
        try:
            logins.provide(owner, *wanted)
        except psycopg.errors.InsufficientPrivilege as error:
            raise CommandError(
                f"The database user {owner.info.user} cannot make the login: "
                f"{error.diag.message_primary}. Give it CREATEROLE, or have an administrator run "
                "what `piles analyst_login --sql` prints."
            ) from None
