import os
import sys
from collections import Counter
from multiprocessing import Pool

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from .world import World  # noqa: E402


def run(seed):
    try:
        world = World(seed).run()
    except Exception as error:
        print(f"seed {seed}: {error!r}", flush=True)
        return Counter(failed=1)
    return world.struck + Counter(events=sum(map(len, world.postgres.steps.values())))


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    with Pool() as pool:
        totals = sum(pool.imap_unordered(run, range(first, first + count), 20), Counter())
    print(f"{count} seeds, {totals['failed']} failed:", dict(totals))
    sys.exit(bool(totals["failed"]))
