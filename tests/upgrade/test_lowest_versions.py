"""The lower bounds in pyproject.toml are true."""

from contextlib import ExitStack

import pyarrow.parquet
import pytest

from tests.support.client import start_game
from tests.support.installations import lowest
from tests.support.playing import SocketPlayer, win
from tests.upgrade.sites import Site


@pytest.mark.slow
def test_a_game_is_played_replayed_and_exported_on_the_lowest_versions(folder):
    site = Site(lowest(), folder / "data")
    with ExitStack() as stack:
        server = site.serve(stack)
        game, (ada, _), sockets = start_game(server)
        win([SocketPlayer(stack.enter_context(socket)) for socket in sockets], winner=0)
        sockets[0].wait_for_phase("finished")

        for path in (
            "/",
            "/api/schema/",
            "/static/games/js/home.js",
            f"/games/{ada.create_game()}/",
            f"/api/replays/{game}/timeline/",
        ):
            assert ada.get(path).status_code == 200, path
        assert "Verified 2 games" in site.piles("verify")
        site.piles("export", "--output", file := folder / "events.parquet")
        assert "call_upheld" in pyarrow.parquet.read_table(file)["kind"].to_pylist()
    assert "Traceback" not in server.output
