from games.live.rooms import SLICE
from games.live.worker import FINISHED_CHECKS
from games.log.bulk import store_games
from tests.replays.viewer import scripts
from tests.support.client import Account, Socket


def test_a_finished_game_is_loaded_whole_beside_a_table_in_play(server):
    match = scripts.bots()
    assert len(match.steps) > 2 * SLICE
    store_games([match.steps])
    Account(server).create_game()
    with Socket(server, match.head.game) as socket:
        assert (socket.seq, socket.view["winner"]) == (len(match.steps), match.head.state.winner)


def test_each_of_many_finished_games_still_hears_of_a_ruling_that_nobody_broadcast(server):
    tables = [scripts.eventful() for _ in range(FINISHED_CHECKS + 2)]
    store_games([table.steps for table in tables])
    sockets = [Socket(server, table.game) for table in tables]
    later = [
        scripts.dispute(t).steps[socket.seq :] for t, socket in zip(tables, sockets, strict=True)
    ]
    store_games(later)
    for socket in sockets:
        with socket:
            socket.wait_for(lambda socket=socket: socket.view["winner"] == 2)
