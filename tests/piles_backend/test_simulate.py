import os
import signal
import subprocess
from contextlib import suppress
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.log import history
from games.log.audit import verify
from games.log.models import Dispute, Event, Game
from replays.moderation import reasons as stored_reasons
from tests.support.servers import PILES, wait_until


def simulate(*arguments):
    call_command("simulate", *map(str, arguments), stdout=(output := StringIO()))
    return output.getvalue()


def verified_states():
    return [verify(game, history.records(game)).state for game in history.all_games()]


def test_it_stores_finished_games_that_verify(empty_database):
    assert "Stored 3 games" in simulate("--games", 3, "--players", 4, "--seed", 1)
    assert [state.result.ending for state in verified_states()] == ["call"] * 3
    assert Game.objects.filter(simulated=True, players=4, phase="finished").count() == 3


def test_a_seed_gives_the_same_play_in_new_games_in_any_process(empty_database, piles):
    simulate("--games", 2, "--players", 2, "--seed", 5)
    first = history.all_games()
    done = piles("simulate", "--games", 65, "--players", 2, "--seed", 5)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Stored 65 games" in done.stdout
    plays = {game: [step.event for step in history.steps(game)] for game in history.all_games()}
    assert len(plays) == 67
    assert [list(plays.values()).count(plays[game]) for game in first] == [2, 2]


@pytest.mark.parametrize(
    ("arguments", "games"), [([], 4), (["--games", 2], 4), (["--games", 6], 6)]
)
def test_disputes_are_open_and_have_their_words(empty_database, arguments, games):
    simulate("--disputes", 4, "--players", 2, "--seed", 1, *arguments)
    states = verified_states()
    assert len(states) == games
    assert Dispute.objects.filter(status="open").count() == 4
    reasons = stored_reasons.read(dispute.digest for state in states for dispute in state.disputes)
    assert [reason.state for reason in reasons.values()] == ["intact"] * 4


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "Give --games N"),
        (["--games", 0], "Give --games N"),
        (["--games", -1], "--games: '-1' is not a whole number"),
        (["--games", "many"], "--games: 'many' is not a whole number"),
        (["--games", 1, "--players", 9], "--players: '9' is not a whole number from 2 to 8"),
        (["--disputes", 1.5], "--disputes: '1.5' is not a whole number"),
    ],
)
def test_bad_numbers_are_named(arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        simulate(*arguments)


def test_ctrl_c_leaves_whole_games_and_counts_them(empty_database):
    command = [*PILES, "simulate", "--games", "5000", "--players", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, process_group=0, **pipes) as process:
        try:
            wait_until(Game.objects.exists)
            os.killpg(process.pid, signal.SIGINT)
            output, errors = process.communicate(timeout=60)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    games = list(Game.objects.filter(phase="finished"))
    assert (process.returncode, errors) == (130, "")
    assert f"Stored {len(games):,} games" in output
    assert Event.objects.count() == sum(game.last_seq for game in games)
    assert len(games) < 5000
