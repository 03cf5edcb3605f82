import pytest

from piles_backend.server.database.urls import replica_parameters
from piles_backend.server.errors import SetupError
from tests.support.servers import run_piles

PRIMARY = "postgresql://owner:pw@a:5433,b:5434/piles?target_session_attrs=primary&sslmode=require"


def test_a_replica_inherits_all_but_what_chooses_the_primary():
    assert replica_parameters("postgresql://c", f"{PRIMARY}&hostaddr=127.0.0.1,127.0.0.2") == {
        "host": "c",
        "port": "5433",
        "user": "owner",
        "password": "pw",
        "dbname": "piles",
        "sslmode": "require",
    }


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("c:5432", "must look like"),
        ("mysql://me:secret@c/piles", "must look like"),
        ("postgresql:///piles", "must look like"),
        ("postgresql://me:secret%ff@c", "percent-encoded"),
        ("postgresql://me:secret/word@c/piles", "port"),
        ("postgresql://c:99999", "port"),
        ("postgresql://c?pool=5", "libpq's parameters"),
        ("postgresql://c?connect_timeout=10s", "whole number"),
        ("postgresql://c?sslmode=true", "verify-full"),
    ],
)
def test_a_malformed_url_is_refused_without_being_quoted(url, advice):
    with pytest.raises(SetupError, match=f"PILES_REPLICA_URL.*{advice}") as refusal:
        replica_parameters(url, PRIMARY)
    assert "secret" not in str(refusal.value)


def test_it_is_refused_at_start_up():
    done = run_piles("check", PILES_REPLICA_URL="localhost:5432")
    assert done.returncode == 1
    assert done.stderr.startswith("piles: PILES_REPLICA_URL must look like")
