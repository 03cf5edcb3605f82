from types import SimpleNamespace

import pytest

from tests.support.disputes import false_win, people, stored


@pytest.fixture
def game(server):
    """A stored game that Ada won by a false call, with Ben's true call too late."""
    ada, ben = people(server, "Ada", "Ben")
    mia, noor = people(server, "Mia", "Noor", role="moderator")
    table = stored(false_win([ada, ben]))
    url, call = f"/api/games/{table.game}/", table.state.calls[0].seq
    return SimpleNamespace(id=table.game, url=url, call=call, ada=ada, ben=ben, mia=mia, noor=noor)


@pytest.fixture
def case(game):
    """The address of Ben's dispute of Ada's call."""
    opened = game.ben.post(f"{game.url}disputes/", {"call": game.call, "reason": "Mixed piles"})
    assert opened.status_code == 201, opened.text
    return f"/api/disputes/{opened.json()['id']}/"
