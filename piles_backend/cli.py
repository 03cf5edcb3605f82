"""The `piles` command: Django's management commands, with Postgres and Redis running."""

import os
import signal
import sys
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

import django
from django.conf import settings
from django.core.management import execute_from_command_line, get_commands, load_command_class

from piles_backend.server.data_folder import prepare_data_folder
from piles_backend.server.environment import require_utf8
from piles_backend.server.errors import SetupError
from piles_backend.server.services import connect_to_postgres, migrate, running_services

OUR_PACKAGES = ("piles_backend", "games", "replays")
NEED_NO_SERVERS = {
    "check",
    "collectstatic",
    "diffsettings",
    "findstatic",
    "spectacular",
    "startapp",
}
START_THEIR_OWN_SERVERS = {"backup", "restore", "serve"}
LEAVE_UNMIGRATED = {"dbshell", "makemigrations", "migrate", "showmigrations", "sqlmigrate"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "piles_backend.settings"
    _unwind_on_signals()
    try:
        _run(sys.argv[1:])
    except SetupError as error:
        sys.exit(f"piles: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _unwind_on_signals() -> None:
    """Leave by an exception, so that the private servers are stopped on the way out."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under nohup.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _run(arguments: list[str]) -> None:
    for argument in arguments:
        require_utf8(argument, f"The argument {os.fsencode(argument).decode(errors='replace')}")
    if arguments[:1] == ["test"]:
        _run_tests(arguments[1:])
    django.setup()
    match arguments:
        case [] | ["help" | "-h" | "--help"]:
            print(_overview())
        case ["version" | "--version"]:
            print(f"Piles! online {settings.SPECTACULAR_SETTINGS['VERSION']}")
        case ["runserver", *_]:
            raise SetupError("Django's development server has no WebSockets. Use `piles serve`.")
        case [command, *_] if _needs_servers(arguments):
            prepare_data_folder(settings.DATA_DIR)
            if command != "restore":  # A backup brings its own key.
                str(settings.SECRET_KEY)  # Generates it, or reports a damaged one, up front.
            with ExitStack() as stack:
                if command not in START_THEIR_OWN_SERVERS:
                    stack.enter_context(running_services())
                    if command in LEAVE_UNMIGRATED:
                        connect_to_postgres().close()  # For its clear error.
                    else:
                        migrate()
                execute_from_command_line(["piles", *arguments])
        case _:
            execute_from_command_line(["piles", *arguments])


def _run_tests(arguments: list[str]) -> NoReturn:
    """Hand over to pytest, in a new process: the tests have settings and servers of their own."""
    clone = Path(__file__).parents[1]
    if not ((clone / "manage.py").exists() and find_spec("pytest")):
        raise SetupError("The tests need a clone and its tools. Run scripts/test in a clone.")
    os.chdir(clone)
    os.execv(sys.executable, [sys.executable, "-m", "pytest", *arguments])


def _needs_servers(arguments: list[str]) -> bool:
    match arguments:
        case ["verify", file] if not file.startswith("-"):
            return False
        case [command, *rest] if not {"-h", "--help"}.intersection(rest):
            return command in get_commands().keys() - NEED_NO_SERVERS
        case _:
            return False


def _overview() -> str:
    summaries = [
        f"  {name:<18}{load_command_class(app, name).help.partition('. ')[0].rstrip('.')}"
        for name, app in sorted(get_commands().items())
        if app.startswith(OUR_PACKAGES)
    ]
    return "\n".join(
        [
            "Usage: piles COMMAND [OPTIONS]\n",
            *summaries,
            "\n`piles COMMAND --help` says more. `piles help --commands` lists Django's as well.",
            f"The data folder is {settings.DATA_DIR} (set PILES_DATA_DIR for another).",
        ]
    )
