import time

import pytest

from games.accounts.models import Player
from games.log.bulk import store_games
from tests.support.client import Account
from tests.support.table import Table


@pytest.fixture
def in_play(server):
    """Makes a game that is past its countdown, with a known deal: its table and its accounts."""

    def make(players=2, dealer=None, **options):
        accounts = [Account(server, f"Guest {seat}") for seat in range(players)]
        pseudonyms = [Player.objects.get(auth_token=each.token).pseudonym for each in accounts]
        table = Table(pseudonyms, dealer, at=int(time.time() * 1000) - 3100, **options).start()
        store_games([table.steps])
        return table, accounts

    return make
