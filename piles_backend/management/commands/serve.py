import logging
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from piles_backend.server.errors import SetupError
from piles_backend.server.network import Network, record_listening
from piles_backend.server.services import check_redis, migrate, reviving_services, running_services
from piles_backend.server.serving.listener import bind, raise_open_files_limit
from piles_backend.server.serving.supervisor import preload, supervise

logger = logging.getLogger("piles_backend.serve")

MOST_WORKERS = 64


class Command(BaseCommand):
    help = "Serve the pages, the API and the sockets."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="0.0.0.0 lets in others on your network (default: %(default)s)",
        )
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument(
            "--workers", type=int, default=1, help="live processes; one for each core"
        )
        parser.add_argument("--access-log", action="store_true", help="log every request")

    def handle(self, *, host: str, port: int, workers: int, access_log: bool, **_: Any) -> None:
        if not 0 <= port <= 65535:
            raise SetupError("--port must be from 0 to 65535.")
        if not 1 <= workers <= MOST_WORKERS:
            raise SetupError(f"--workers must be from 1 to {MOST_WORKERS}.")
        raise_open_files_limit()
        with bind(host.strip().strip("[]"), port) as listener, running_services():
            network = record_listening(*listener.getsockname()[:2])
            # For commands that print links, such as `piles grant`.
            (settings.DATA_DIR / "origin").write_text(network.invite_origin or network.local_origin)
            preload()
            migrate()
            check_redis()
            with reviving_services():
                supervise(listener, workers, access_log, lambda: self._announce(network))
        logger.info("Stopped.")

    def _announce(self, network: Network) -> None:
        lines = [f"Piles! is ready at {network.public_origin or network.local_origin}/"]
        if network.public_origin:
            lines.append(f"Listening on {network.host}, port {network.port}.")
        elif network.invite_origin:
            lines.append(f"Phones and others on your network can join at {network.invite_origin}/")
        elif network.loopback_only:
            lines.append("Only this computer can reach it. To let others in, add --host 0.0.0.0")
        if not settings.RATE_LIMITS:
            lines.append("Rate limits are off.")
        lines.append(f"The data folder is {settings.DATA_DIR}. Press Ctrl-C to stop.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
