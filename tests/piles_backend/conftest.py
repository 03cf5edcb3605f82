import shutil
import tempfile
from pathlib import Path

import pytest
from django.conf import settings

from piles_backend.server.private.postgres import PrivatePostgres
from piles_backend.server.private.redis import PrivateRedis


@pytest.fixture(scope="session")
def blank_folder():
    """A data folder whose Postgres has been made and stopped. Copying it is quicker than initdb."""
    folder = settings.DATA_DIR / "blank"
    folder.mkdir()
    with PrivatePostgres(folder).in_use():
        pass
    return folder


@pytest.fixture
def data_folder(blank_folder):
    """A data folder of this test's own, with an awkward name."""
    with tempfile.TemporaryDirectory() as parent:
        Path(parent).chmod(0o755)
        folder = Path(parent).resolve() / 'Zoë\'s 100% "data"'
        shutil.copytree(blank_folder, folder)
        yield folder
        for server in (PrivatePostgres(folder), PrivateRedis(folder)):
            assert not server.is_running(), f"{server.name} was left running"


@pytest.fixture
def private(data_folder):
    """Variables that make a command use its own servers under `data_folder`."""
    return {"PILES_DATA_DIR": data_folder, "DATABASE_URL": None, "REDIS_URL": None}
