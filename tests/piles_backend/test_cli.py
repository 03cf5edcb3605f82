import psycopg
import pytest
from django.conf import settings
from psycopg.conninfo import make_conninfo

from tests.support.servers import run_piles


def test_the_overview_changes_nothing(tmp_path):
    done = run_piles(PILES_DATA_DIR=tmp_path, DATABASE_URL=None, REDIS_URL=None)
    assert "serve" in done.stdout
    assert list(tmp_path.iterdir()) == []


def test_the_test_command_runs_pytest():
    done = run_piles("test", "-q", "tests/piles_backend/test_logs.py")
    assert (done.returncode, " passed" in done.stdout) == (0, True), done.stdout


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["link", "zo\udceb"], {}, "The argument zo\ufffd is not UTF-8"),
        ([], {"SECRET_KEY": "\udceb"}, "SECRET_KEY is not UTF-8"),
        ([], {"PILES_DATA_DIR": "~nobodyhere/x"}, "Cannot find the data folder ~nobodyhere/x"),
    ],
    ids=["argument", "variable", "home"],
)
def test_a_bad_argument_or_variable_is_named(arguments, variables, cause):
    assert run_piles(*arguments, **variables).stderr.startswith(f"piles: {cause}")


@pytest.mark.parametrize("url", ["sqlite://me:hunter2@x", "postgresql://me:hunter2@%2Fnowhere/x"])
def test_a_bad_database_url_is_named_without_its_password(url):
    done = run_piles("showmigrations", "--skip-checks", DATABASE_URL=url, REDIS_URL="redis://")
    assert done.returncode == 1
    assert "DATABASE_URL" in done.stderr
    assert "hunter2" not in done.stderr
    assert "Traceback" not in done.stderr


def test_the_deployment_checks_pass_behind_https():
    public = {"PILES_PUBLIC_ORIGIN": "https://piles.example.org", "PILES_RATE_LIMITS": None}
    done = run_piles("check", "--deploy", "--fail-level=WARNING", **public)
    assert done.returncode == 0, done.stderr


def test_the_deployment_checks_name_the_variables_to_mend():
    done = run_piles("check", "--deploy", PILES_PUBLIC_ORIGIN=None, PILES_RATE_LIMITS=" Off")
    assert done.returncode == 1
    assert "PILES_PUBLIC_ORIGIN is not" in done.stderr
    assert "PILES_RATE_LIMITS is off" in done.stderr


def test_a_switch_is_on_or_off():
    assert (
        run_piles(PILES_RATE_LIMITS="0").stderr == "piles: PILES_RATE_LIMITS must be on or off.\n"
    )


def test_a_user_who_may_not_make_tables_is_told_what_to_ask_for(database):
    url = settings.PRIVATE_POSTGRES.url
    with psycopg.connect(url, autocommit=True) as postgres:
        postgres.execute("CREATE USER lodger PASSWORD 'key'")
        postgres.execute("CREATE DATABASE not_theirs")
    with psycopg.connect(url, dbname="not_theirs") as postgres:
        postgres.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC")  # The default since 15.
    theirs = make_conninfo(url, user="lodger", password="key", dbname="not_theirs")
    done = run_piles("verify", DATABASE_URL=theirs)
    assert done.stderr.endswith('ALTER DATABASE "not_theirs" OWNER TO "lodger";\n')


def test_the_migrations_match_the_models(piles):
    done = piles("makemigrations", "--check", "--dry-run")
    assert done.returncode == 0, done.stdout + done.stderr
