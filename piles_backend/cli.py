"""The `piles` command: Django's management commands, with Postgres and Redis seen to."""

import os
import signal
import sys
from contextlib import ExitStack

import django
from django.core.management import execute_from_command_line, get_commands

from piles_backend.errors import SetupError
from piles_backend.services import migrate, running_services

NEED_NO_SERVERS = {"check", "collectstatic", "diffsettings", "findstatic", "spectacular"}
START_THEIR_OWN = {"serve"}
NEED_TABLES_UNTOUCHED = {
    "backup",
    "dbshell",
    "makemigrations",
    "migrate",
    "restore",
    "showmigrations",
    "sqlmigrate",
}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "piles_backend.settings"
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        run(sys.argv[1:])
    except SetupError as error:
        sys.exit(f"piles: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def run(arguments: list[str]) -> None:
    django.setup()
    with ExitStack() as stack:
        if needs_servers(arguments):
            stack.enter_context(running_services())
            if arguments[0] not in NEED_TABLES_UNTOUCHED:
                migrate()
        execute_from_command_line(["piles", *arguments])


def needs_servers(arguments: list[str]) -> bool:
    match arguments:
        case ["verify", file] if not file.startswith("-"):
            return False
        case [command, *rest] if not {"-h", "--help"}.intersection(rest):
            return command in get_commands().keys() - NEED_NO_SERVERS - START_THEIR_OWN
        case _:
            return False
