import io
import json
from hashlib import sha256

from django.core.management import CommandError, call_command

from games.log.bulk import store_games
from piles_backend.management import batches
from tests.replays.viewer import scripts
from tests.replays.viewer.stored import document_of, file_of, store, tamper
from tests.support.servers import run_piles
from tests.support.table import Table

ONE_EVENT = "game_id = %s AND seq = 20"


def verify(*arguments):
    """What the command prints, and its error if it fails."""
    output = io.StringIO()
    try:
        call_command("verify", *arguments, stdout=output, stderr=output)
    except CommandError as error:
        return output.getvalue(), str(error)
    return output.getvalue(), None


def test_a_file_is_checked_with_no_servers(tmp_path):
    table = scripts.dispute(scripts.eventful())
    (path := tmp_path / "my game.json").write_bytes(file_of(table))
    folder = tmp_path / "data"
    done = run_piles("verify", path, PILES_DATA_DIR=folder, DATABASE_URL=None, REDIS_URL=None)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Winner: Player 3, by a ruling" in done.stdout
    final_hash = table.steps[table.state.result.seq - 1].record.hash
    assert f"before any ruling: {final_hash}" in done.stdout
    assert done.stdout.splitlines()[-1] == sha256(f"{final_hash}|2|award|2".encode()).hexdigest()
    assert not list(folder.rglob("PG_VERSION"))


def test_a_bad_file_exits_1_naming_the_event_and_sends_no_control_codes(tmp_path):
    document = document_of(scripts.eventful())
    document["events"][19]["data"]["\x1b[2J"] = 1
    (path := tmp_path / "game.json").write_text(json.dumps(document))
    done = run_piles("verify", path)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"game {document['game']}, event 20: " in done.stderr
    assert "\x1b" not in done.stderr and "Traceback" not in done.stderr


def test_a_file_that_cannot_be_read(tmp_path):
    assert "No such file" in verify(tmp_path / "nothing.json")[1]
    assert "Is a directory" in verify(tmp_path)[1]


def test_sound_games_pass_whether_finished_or_not(empty_database):
    assert "Verified 0 games" in verify()[0]
    games = [scripts.dispute(scripts.eventful()), scripts.bots(), Table(), Table().start()]
    store_games([game.steps for game in games])
    output, error = verify()
    assert error is None
    assert f"Verified 4 games and {sum(len(game.steps) for game in games):,} events" in output


def test_each_kind_of_damage_is_named_with_its_game_and_event(empty_database):
    statements = {
        f"UPDATE games_event SET data = data - 'id' WHERE {ONE_EVENT}": "20: its hash",
        f"UPDATE games_event SET at = at + '1 us' WHERE {ONE_EVENT}": "20: its time",
        f"UPDATE games_event SET seat = 7 WHERE {ONE_EVENT}": "20: its seat",
        f"UPDATE games_event SET data = '[1]' WHERE {ONE_EVENT}": "20: it cannot be folded",
        f"DELETE FROM games_event WHERE {ONE_EVENT}": "20: it is missing",
        "DELETE FROM games_event WHERE game_id = %s AND seq >= 20": "20: it is missing",
        "DELETE FROM games_event WHERE game_id = %s": "1: it is missing",
    }
    store(scripts.eventful())
    expected = {}
    for statement, words in statements.items():
        game = store(scripts.eventful())
        tamper(statement, game)
        expected[game] = f"game {game}, event {words}"
    output, error = verify()
    for line, game in zip(output.splitlines(), sorted(expected), strict=True):
        assert line.startswith(expected[game])
    assert error.startswith(f"7 games damaged, 1 sound. The first is game {min(expected)}, event ")


def test_a_running_game_that_has_lost_its_deal_is_noticed(empty_database):
    game = store(Table().start())
    tamper("DELETE FROM games_event WHERE game_id = %s AND seq > 5", game)
    assert f"game {game}, event 6" in verify()[1]


def test_many_games_are_shared_among_processes(empty_database, piles):
    games = [Table() for _ in range(batches.WORTH_PROCESSES)]
    store_games([game.steps for game in games])
    tamper("UPDATE games_event SET hash = '' WHERE game_id = %s AND seq = 3", games[7].game)
    done = piles("verify")
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        f"game {games[7].game}, event 3: its hash does not match",
        f"CommandError: 1 game damaged, {len(games) - 1} sound. "
        f"The first is game {games[7].game}, event 3.",
    ]
