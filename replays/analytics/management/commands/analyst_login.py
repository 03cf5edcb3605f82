from argparse import ArgumentParser
from typing import Any

import psycopg
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from piles_backend.server.services import disconnect
from replays.analytics import logins, revoking


class Command(BaseCommand):
    help = "Make the analysts' read-only database login, and print its URL. Safe to repeat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--new-password",
            action="store_true",
            help="Stop the URL that was printed before, and end its open sessions.",
        )
        parser.add_argument(
            "--sql", action="store_true", help="Print SQL for a database administrator to run."
        )

    def handle(self, *args: Any, new_password: bool, sql: bool, **options: Any) -> None:
        owner = logins.owner_connection()
        with transaction.atomic():
            if new_password:
                logins.change_password()
            analyst, console = logins.analyst_login(), logins.console_login()
            if sql:
                self.print_sql(owner, analyst, console)
            else:
                self.provide(owner, analyst, console)
        if not sql:
            self.put_in_force(owner, analyst)
        url = analyst.url()
        if (private := settings.PRIVATE_POSTGRES) and not settings.REPLICA_URL:
            url = analyst.url(host="127.0.0.1", port=private.port)
            disconnect()
            private.admit_over_tcp(analyst.role)
            note = "This URL works on this machine, while `piles serve` is running:"
            self.stderr.write(note, style_func=str)
        self.stdout.write(f"-- The analysts' URL is then {url}" if sql else url)

    def print_sql(
        self, owner: psycopg.Connection, analyst: logins.Login, console: logins.Login
    ) -> None:
        revoke = revoking.statements(owner, analyst)
        script = [*logins.statements(owner, analyst), *logins.statements(owner, console), *revoke]
        self.stdout.write(";\n".join(script) + ";")
        if revoke and settings.REPLICA_URL:
            self.stdout.write(f"-- Then, on the replica: {revoke[0]};")

    def put_in_force(self, owner: psycopg.Connection, analyst: logins.Login) -> None:
        try:
            logins.wait_for_replica(owner)
            revoking.end_old_sessions(owner, analyst)
        except psycopg.Error as error:
            raise CommandError(
                f"The login is saved, but sessions with an earlier password may go on: {error}\n"
                "Put that right, and run `piles analyst_login` again."
            ) from None

    def provide(self, owner: psycopg.Connection, *wanted: logins.Login) -> None:
        try:
            logins.provide(owner, *wanted)
        except psycopg.errors.InsufficientPrivilege as error:
            raise CommandError(
                f"The database user {owner.info.user} cannot make the login: "
                f"{error.diag.message_primary}. Give it CREATEROLE, or have an administrator run "
                "what `piles analyst_login --sql` prints."
            ) from None
