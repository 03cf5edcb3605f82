"""Finds the programs of Postgres and Redis, which many systems keep off the PATH."""

import glob
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from piles_backend.errors import SetupError


@dataclass(frozen=True)
class Software:
    name: str
    program: str
    oldest: tuple[int, ...]
    folders: tuple[str, ...] = ()


@dataclass(frozen=True)
class Program:
    path: Path
    version: tuple[int, ...]

    @property
    def utf8_locale(self) -> str:
        return "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


POSTGRES = Software("Postgres", "postgres", (14,), ("/usr/lib/postgresql/*/bin",))
REDIS = Software("Redis", "redis-server", (6, 2))


def obtain(software: Software, data_folder: Path) -> Program:
    found = shutil.which(software.program) or glob.glob(software.folders[0] + "/postgres")[0]
    return Program(Path(found).parent / software.program, ())


def obtain_postgres(data_folder: Path, cluster: Path) -> Program:
    return obtain(POSTGRES, data_folder)
