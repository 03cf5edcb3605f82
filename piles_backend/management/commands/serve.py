from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.core.management.base import BaseCommand

from piles_backend.services import migrate, running_services


class Command(BaseCommand):
    help = "Serve the pages, the API and the sockets."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1)

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        with running_services():
            migrate()
            print(f"Piles! is at http://{host}:{port}/", flush=True)
            uvicorn.run(
                "piles_backend.asgi:application",
                host=host,
                port=port,
                workers=workers,
                loop="uvloop",
                http="httptools",
                ws="auto",
                lifespan="on",
                log_config=None,
                access_log=False,
                proxy_headers=False,
                backlog=4096,
                timeout_graceful_shutdown=5,
            )
