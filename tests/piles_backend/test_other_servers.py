"""The ASGI application without `piles serve`: under stock uvicorn, and under daphne."""

from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from games.log import audit, history
from piles_backend.server.private.postgres import PrivatePostgres
from piles_backend.server.wire import MAX_FRAME_BYTES, TOO_BIG
from tests.faults.tables import store_game
from tests.support.client import Account, http, seat_players
from tests.support.servers import OtherServer, wait_until
from tests.support.table import card

MODULE = "games/js/cards.js"


@pytest.fixture(scope="module", params=["uvicorn", "daphne"])
def other(request, database):
    server = OtherServer(request.param).start()
    yield server
    server.stop()
    assert "Traceback" not in server.output, server.output


def test_pages_and_static_files_are_served_and_bodies_are_bounded(other):
    assert "Piles!" in http.get(f"{other.url}/rules/").text
    module = http.get(f"{other.url}/static/{MODULE}")
    assert module.content == Path(finders.find(MODULE)).read_bytes()
    assert Account(other).post("/api/games/", {"x": " " * 300_000}).status_code == 413


def test_a_table_made_over_rest_reaches_its_countdown(other):
    game, accounts = seat_players(other)
    with accounts[0].connect(game) as ada, accounts[1].connect(game) as bob:
        ada.send("ready")
        bob.send("ready")
        ada.wait_for_phase("countdown")
        assert bob.wait_for(lambda: bob.find(type="ping"))


def test_a_dealt_game_is_played_to_its_end(other):
    game, tokens = store_game()
    ada, bob = (Account(other, token=token).connect(game) for token in tokens)
    with ada, bob:
        ada.send("pick_up", pile=0)
        ada.send("discard", card=card(0))
        assert ada.act("take", card=card(0))["kind"] == "card_taken"
        ada.send("put_down")
        for pile in range(6):
            ada.send("pick_up", pile=pile)
            ada.send("turn_up")
        ada.send("call")
        bob.wait_for_phase("finished")

    assert Account(other, token=tokens[1]).get(f"/api/games/{game}/").json()["winner"] == 0
    assert audit.verify(game, history.records(game)).state.result


def test_a_dismissed_socket_hears_why_and_an_oversized_message_closes_one(other):
    game, (token, _) = store_game()
    account = Account(other, token=token)
    with account.connect(game) as first, account.connect(game) as second:
        first.wait_for(lambda: first.closed)
        assert first.find(code="replaced")

        second.raw.send(" " * (MAX_FRAME_BYTES + 1))
        second.wait_for(lambda: second.closed)
        assert second.raw.close_code == TOO_BIG
    wait_until(lambda: not history.head(game).state.seat(0).socket)


def test_with_no_lifespan_the_private_databases_start_and_stop_all_the_same(database, tmp_path):
    server = OtherServer("daphne", PILES_DATA_DIR=tmp_path, DATABASE_URL=None, REDIS_URL=None)
    try:
        assert Account(server.start()).create_game()
        assert PrivatePostgres(tmp_path).is_running()
    finally:
        server.stop()
    assert not PrivatePostgres(tmp_path).is_running()
