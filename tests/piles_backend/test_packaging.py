"""What an installation outside the clone is made from."""

import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PACKAGES = ("games", "piles_backend", "replays")


def test_the_files_that_docker_copies_build_a_wheel_with_every_file_of_the_source(tmp_path):
    admitted = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    for sources in re.findall(r"^COPY (.+) \S+$", (ROOT / "Dockerfile").read_text(), re.MULTILINE):
        for name in sources.split():
            assert name in admitted
            if name in PACKAGES:
                shutil.copytree(
                    ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__", ".*")
                )
            else:
                shutil.copy(ROOT / name, tmp_path)
    files = [path for name in PACKAGES for path in (tmp_path / name).rglob("*") if path.is_file()]

    build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=tmp_path, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert packed == {str(path.relative_to(tmp_path)) for path in files}


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = re.findall(r"^(\S+)==(\S+)", (ROOT / "requirements.txt").read_text(), re.MULTILINE)
    pins = {canonicalize_name(name): version for name, version in lines}
    for needed in map(Requirement, project["dependencies"]):
        assert pins[canonicalize_name(needed.name)] in needed.specifier


def test_every_container_has_a_health_check_and_the_password_has_no_default():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    assert [name for name in services if "healthcheck" in services[name]] == [
        "web",
        "postgres",
        "redis",
    ]
    assert [name for name in services if "ports" in services[name]] == ["web"]
    password = services["postgres"]["environment"]["POSTGRES_PASSWORD"]
    assert password.startswith("${POSTGRES_PASSWORD:?")
