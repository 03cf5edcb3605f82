import pytest

from tests.support.servers import run_piles


def test_the_overview_starts_no_server_and_makes_a_private_key(tmp_path):
    done = run_piles(PILES_DATA_DIR=tmp_path, DATABASE_URL=None, REDIS_URL=None)
    assert "serve" in done.stdout
    assert not (tmp_path / "postgres").exists()
    assert (tmp_path / "secret_key").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("url", ["sqlite://me:hunter2@x", "postgresql://me:hunter2@%2Fnowhere/x"])
def test_a_bad_database_url_is_named_without_its_password(url):
    done = run_piles("showmigrations", "--skip-checks", DATABASE_URL=url, REDIS_URL="redis://")
    assert done.returncode == 1
    assert "DATABASE_URL" in done.stderr
    assert "hunter2" not in done.stderr
    assert "Traceback" not in done.stderr


def test_the_deployment_checks_pass_behind_https():
    done = run_piles(
        "check", "--deploy", "--fail-level=WARNING", PILES_PUBLIC_ORIGIN="https://piles.example.org"
    )
    assert done.returncode == 0, done.stderr


def test_the_migrations_match_the_models(piles):
    done = piles("makemigrations", "--check", "--dry-run")
    assert done.returncode == 0, done.stdout + done.stderr
