"""Breaks things under games on two servers, and times how soon play resumes once they are mended.

    .venv/bin/python -m benchmarks.outages [--seconds N] [--clients N]

Exits 1 if anything takes more than three seconds.
"""

import argparse
import os
import sys
import tempfile

import django

TARGET_SECONDS = 3


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=8, help="the length of each outage")
    parser.add_argument("--clients", type=int, default=1000, help="in the last restart")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="piles-outages-") as folder:
        for name in "DATABASE_URL", "REDIS_URL":
            os.environ.pop(name, None)
        os.environ.update(PILES_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="piles_backend.settings")
        django.setup()
        from benchmarks.outage_timings import measure  # It needs Django's models.

        print(f"{'Seconds':28}{'to a 503':>10}{'to play':>10}{'to connect':>12}{'to the API':>12}")
        slowest = 0
        for name, refusal, *resumptions in measure(options.seconds, options.clients):
            refused = "" if refusal is None else f"{refusal:.2f}"
            play, connect, api = resumptions
            print(f"{name:28}{refused:>10}{play:10.2f}{connect:12.2f}{api:12.2f}", flush=True)
            slowest = max(slowest, *resumptions)
    sys.exit(slowest > TARGET_SECONDS)


if __name__ == "__main__":
    main()
