import io

import pytest
from django.core.management import CommandError, call_command

from games.log.bulk import store_games
from games.log.models import Game, Seat
from games.log.projections import game_tables
from games.log.projections.models import Checkpoint, ResultEntry
from piles_backend.management import batches
from tests.games.parties.guests import party_around
from tests.replays.viewer import scripts
from tests.replays.viewer.stored import store, tamper
from tests.support.table import Table

pytestmark = pytest.mark.usefixtures("empty_database")


def derived_rows():
    return {
        model.__name__: sorted(map(repr, model.objects.values_list())) for model in game_tables()
    }


def forget_everything():
    for model in (*game_tables(), ResultEntry, Checkpoint):
        tamper(f"DELETE FROM {model._meta.db_table}")


def run():
    output = io.StringIO()
    call_command("rebuild", stdout=output)
    return output.getvalue()


def test_every_derived_table_comes_back_with_its_rulings():
    disputed = scripts.dispute(scripts.eventful())
    party_around(disputed)
    store_games([game.steps for game in (disputed, scripts.bots(), Table(), Table().start())])
    before = derived_rows()
    forget_everything()
    assert run().startswith("Rebuilt 4 games")
    assert derived_rows() == before
    assert Game.objects.get(id=disputed.game).winner == 2


def test_wrong_rows_are_put_right_and_rows_with_no_log_go():
    kept = store(scripts.eventful())
    before = derived_rows()
    Seat.objects.update(won=True)
    Seat.objects.create(game_id=kept, number=7, helped=False, false_calls=0, won=True)
    tamper("DELETE FROM games_event WHERE game_id = %s", store(scripts.dispute(scripts.eventful())))
    assert "with no log" in run()
    assert derived_rows() == before


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM games_event WHERE game_id = %s AND seq = 20",
        "UPDATE games_event SET ticket = 2 ^ 62 WHERE game_id = %s AND seq = 1",
        """UPDATE games_event SET data = data || '{"margin_ms": 9999999999}'
        WHERE game_id = %s AND kind = 'piles_called'""",
    ],
    ids=["a gap", "a time past the calendar", "a number too large for its column"],
)
def test_a_damaged_game_is_reported_and_stops_no_other(damage):
    first, damaged, last = sorted(store(scripts.eventful()) for _ in range(3))
    tamper(damage, damaged)
    Game.objects.update(winner=7)
    errors = io.StringIO()
    with pytest.raises(CommandError, match="1 damaged game left untouched"):
        call_command("rebuild", stdout=io.StringIO(), stderr=errors)
    assert errors.getvalue().startswith(f"game {damaged}, event ")
    winners = {str(game.id): game.winner for game in Game.objects.all()}
    assert winners == {first: 0, damaged: 7, last: 0}


def test_many_games_are_shared_among_processes(piles):
    store_games([scripts.abandoned().steps for _ in range(batches.WORTH_PROCESSES)])
    before = derived_rows()
    Game.objects.update(ending="call")
    done = piles("rebuild")
    assert (done.returncode, done.stderr) == (0, "")
    assert derived_rows() == before
