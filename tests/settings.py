"""The product's own settings, on a data folder that lasts as long as this run of the tests."""

import atexit
import os
import shutil
import tempfile

for _name in list(os.environ):
    if _name.startswith("PILES_") or _name in ("DATABASE_URL", "REDIS_URL", "SECRET_KEY"):
        del os.environ[_name]

os.environ["PILES_DATA_DIR"] = tempfile.mkdtemp(prefix="piles-tests-")
os.environ["PILES_RATE_LIMITS"] = "off"
atexit.register(shutil.rmtree, os.environ["PILES_DATA_DIR"], ignore_errors=True)

from piles_backend.settings import *  # noqa: E402, F403
