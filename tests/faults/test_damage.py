"""A game whose log is damaged is set aside and reported, and stops no other."""

import pytest
from django.db import connection

from games.log.sql import EVENT_COLUMNS
from tests.faults.tables import Tables, store_game
from tests.support.client import Account

DAMAGE = {
    "a gap": (2, "play_started", 1, "{}"),
    "an unknown kind": (1, "pile_exploded", 1, "{}"),
    "a later version": (1, "play_started", 99, "{}"),
    "wrong data": (1, "pile_picked_up", 1, '{"seat": "x"}'),
    "a state that the rules cannot play on": (1, "host_changed", 1, '{"seat": 7}'),
}


def damage(game, step, kind, version, data):
    """Adds a bad event. Should a worker add a good one first, it tries the next place."""
    with connection.cursor() as cursor:
        while cursor.rowcount < 1:
            cursor.execute(
                f"""
                INSERT INTO games_event ({EVENT_COLUMNS})
                SELECT game_id, seq + %s, %s, null, ticket + 1, at, %s, %s, hash FROM games_event
                WHERE game_id = %s ORDER BY seq DESC LIMIT 1 ON CONFLICT DO NOTHING
                """,
                [step, kind, version, data, game],
            )


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_game_is_set_aside_and_the_others_play_on(pair, crowd, how):
    game, tokens = store_game(prepare=lambda table: table.start().disconnect(1))
    here, elsewhere = (Account(pair[n], token=tokens[n]) for n in range(2))
    with Tables(crowd, pair) as tables, here.connect(game, pongs=False) as socket:
        tables.open(pause=0.05)
        damage(game, *DAMAGE[how])
        socket.wait_for(lambda: socket.closed)
        assert socket.messages[-1]["code"] == "game_damaged"
        with elsewhere.connect(game) as late:
            late.wait_for_message(code="game_damaged")
        refusal = here.post(f"/api/games/{game}/leave/")
        assert (refusal.status_code, refusal.json()["code"]) == (409, "game_damaged")
        tables.wait_for_play()
        tables.check()
    assert f"Set aside game {game}, event" in pair[0].output
    assert "Live play is waiting" not in pair[0].output
