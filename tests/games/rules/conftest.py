import pytest

from tests.support.table import Table


@pytest.fixture
def table():
    """Two players in play. Seat 0 has sets 0 to 5, seat 1 has 6 to 11, and the centre has 12."""
    return Table().start()
