"""The worker's processor time for an action, under `piles serve` and under stock uvicorn.

    python -m benchmarks.wire [--tables N] [--runs N]

The two take turns under the same load from `benchmarks/run`. Postgres and Redis are not counted.
"""

import argparse
import json
import logging
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

import django

from piles_backend.server.services import running_services
from tests.support.servers import OtherServer, Server

SERVERS = {"piles serve": Server, "stock uvicorn": lambda: OtherServer("uvicorn")}


def measure(server: Server, tables: int) -> float:
    try:
        server.start()
        target = ["piles", "--url", server.url, "--pid", str(server.process.pid)]
        command = [str(Path(__file__).with_name("run")), *target, "--tables", str(tables)]
        line = subprocess.check_output(command, text=True)
    finally:
        server.stop()
    print(line, end="", flush=True)
    return float(json.loads(line)["cpu_us_per_action"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    times: dict[str, list[float]] = {name: [] for name in SERVERS}
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            PILES_DATA_DIR=folder,
            PILES_RATE_LIMITS="off",
            DJANGO_SETTINGS_MODULE="piles_backend.settings",
        )
        django.setup()
        logging.getLogger("httpx").setLevel(logging.WARNING)
        with running_services():  # Started here, so that they are not the workers' children.
            for _ in range(options.runs):
                for name, make in SERVERS.items():
                    times[name].append(measure(make(), options.tables))
    print(json.dumps({name: statistics.median(each) for name, each in times.items()}))


if __name__ == "__main__":
    main()
