"""Real processes are killed and real connections cut, with games in progress on two servers."""

import time

import pytest

from games.log import history
from games.rules.commands import NoteOutage
from games.rules.rulesets import CURRENT
from tests.faults import scenarios
from tests.faults.cluster import running_cluster
from tests.faults.players import calling, resting, swapping
from tests.faults.relay import Relay
from tests.faults.tables import Tables, store_game
from tests.support.client import Account
from tests.support.servers import wait_until


@pytest.fixture(scope="module")
def shared_cluster(database, crowd):
    with running_cluster(crowd) as running:
        yield running


@pytest.fixture
def cluster(shared_cluster):
    shared_cluster.mend()
    before = {server: len(server.output) for server in shared_cluster.servers}
    yield shared_cluster
    logged = "".join(server.output[start:] for server, start in before.items())
    print(logged)
    assert "Traceback" not in logged


@pytest.fixture
def tables(cluster):
    with Tables(cluster.crowd, cluster.servers) as opened:
        yield opened


@pytest.fixture
def playing(tables):
    for _ in range(3):
        tables.open()
    tables.wait_for_play()
    tables.wait_for_quiet()
    return tables


def steps_of(game, kind):
    return [step for step in history.steps(game) if step.record.kind == kind]


def time_lost(game):
    return sum(step.event.ms for step in steps_of(game, "outage_noted"))


@pytest.mark.parametrize("outage", scenarios.OUTAGES)
def test_an_outage_makes_tables_wait_and_loses_nothing(cluster, playing, outage):
    accounts = [Account(server, token=playing.players[0].token) for server in cluster.servers]
    with outage(cluster):
        wait_until(lambda: all(client.is_waiting for client in playing.clients))
        answer = accounts[0].post("/api/games/", {})
        assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
        if cluster.postgres.is_running():
            playing.check_all_told_is_logged()
    playing.wait_for_play()
    for account in accounts:
        wait_until(lambda: account.post("/api/games/", {}).status_code == 201)  # noqa: B023
    playing.check()


def test_nobody_hears_of_an_action_whose_commit_is_held_up(cluster, playing):
    with scenarios.log_locked(cluster):
        wait_until(lambda: all(client.is_waiting for client in playing.clients))
        playing.check_all_told_is_logged()
    playing.wait_for_play()  # The commits that the workers gave up on have now landed, late.
    playing.check()


@pytest.mark.parametrize("blip", scenarios.BLIPS)
def test_blips_lose_nothing(cluster, playing, blip):
    for _ in range(20):
        blip(cluster)
        time.sleep(0.05)
    playing.wait_for_play()
    playing.check()


def test_players_whose_own_connections_are_cut_resend_and_nothing_applies_twice(cluster):
    relays = [Relay(cluster.crowd, server.port) for server in cluster.servers]
    with Tables(cluster.crowd, relays) as tables:
        players = tables.open(seats=4)
        for questions in (True, False):
            tables.wait_for_play()
            for relay in relays:
                relay.silence(questions)
            wait_until(lambda: not any(player.is_settled for player in players))
            for relay in relays:
                relay.cut()
                relay.restore()
        tables.wait_for_play()
        tables.check()
    for relay in relays:
        relay.close()
    assert min(len(player.visits) for player in players) >= 3


def test_a_killed_workers_players_move_to_the_other_or_are_marked_away(cluster, playing):
    dying, surviving = cluster.servers
    with Tables(cluster.crowd, [dying]) as stranded:
        game = stranded.open(habit=resting, watched=False)[0].game
        stranded.wait_for_quiet()
        scenarios.kill_first_server(cluster)
        playing.wait_for_play()
        wait_until(lambda: not any(seat.socket for seat in history.head(game).state.people()))
    playing.check()
    assert {client.server for client in playing.clients} == {surviving}


def test_a_rolling_restart_is_no_outage(cluster, playing):
    for server in cluster.servers:
        assert server.stop() == 0
        playing.wait_for_play()
        server.start()
    playing.check()
    assert not time_lost(playing.players[0].game)


def test_a_power_cut_loses_nothing_and_counts_against_nobodys_clock(cluster, playing):
    caller, checker = playing.open(seats=2, habit=resting, verification="players")
    lobby = playing.open(seats=2, habit=resting, prepare=lambda table: None)
    playing.wait_for_quiet()
    caller.habit = calling
    wait_until(lambda: checker.view["phase"] == "verifying")
    caller.habit, deadline = resting, checker.view["deadline"]
    for player in lobby:
        player.habit = swapping
    wait_until(lambda: lobby[0].view["phase"] == "countdown")

    with scenarios.power_cut(cluster):
        time.sleep(CURRENT.countdown / 1000)

    wait_until(lambda: checker.view.get("deadline") != deadline)
    assert checker.view["phase"] == "verifying"
    assert checker.view["deadline"] >= deadline + CURRENT.countdown
    checker.habit = lambda view, rng: [{"type": "confirm"}] if "call" in view else []
    wait_until(lambda: caller.view.get("winner") == 0)
    checker.habit = resting
    assert steps_of(caller.game, "call_confirmed")

    playing.wait_for_play()
    game = lobby[0].game
    [dealt], [started] = steps_of(game, "cards_dealt"), steps_of(game, "play_started")
    assert started.state.at - dealt.state.at >= 2 * CURRENT.countdown
    playing.check()


@pytest.mark.parametrize(
    "outage", [scenarios.commits_refused, scenarios.log_locked, scenarios.second_server_cut_off]
)
def test_time_in_which_a_player_could_not_commit_is_given_back(cluster, tables, outage):
    caller, checker = tables.open(seats=2, habit=resting, verification="players", watched=False)
    tables.wait_for_quiet()
    assert checker.server is cluster.servers[1]
    caller.habit = calling
    wait_until(lambda: checker.view["phase"] == "verifying")
    caller.habit, deadline = resting, checker.view["deadline"]

    with outage(cluster):
        began = time.monotonic()
        checker.habit = lambda view, rng: [{"type": "pick_up", "pile": 0}]  # It will be refused.
        wait_until(lambda: not checker.server or not checker.server.is_healthy())
        if outage is scenarios.second_server_cut_off:
            wait_until(lambda: history.head(caller.game).state.seat(1).stranded_at)
        time.sleep(max(0, began + 3 - time.monotonic()))
        lasted_ms = (time.monotonic() - began) * 1000

    wait_until(lambda: checker.view.get("deadline", 0) > deadline + lasted_ms - 1000)
    assert checker.view["phase"] == "verifying"
    tables.check()


def test_the_sweep_does_what_is_due_in_games_that_nobody_has_open(cluster):
    def desert(ms):
        def prepare(table):
            table.start().disconnect(0)
            table.disconnect(1)
            table.wait(ms)
            table.do(NoteOutage(table.at, table.at))  # Or earlier tests' outages would buy it time.

        return store_game(prepare=prepare, ago=CURRENT.countdown + ms)[0]

    with scenarios.servers_killed(cluster):
        just_left, long_gone = desert(CURRENT.away_limit - 1), desert(CURRENT.abandonment - 1)
        orphaned, _ = store_game()

    wait_until(lambda: steps_of(just_left, "pile_picked_up"))
    assert wait_until(lambda: history.head(long_gone).state.result).ending == "abandoned"
    wait_until(lambda: len(steps_of(orphaned, "player_disconnected")) == 2)


def test_a_thousand_clients_reconnect_at_once(cluster, tables):
    for _ in range(125):
        tables.open(seats=8, habit=resting, pause=1, watched=False)
    tables.wait_for_quiet()
    with scenarios.servers_killed(cluster):
        tables.press_while_away()
    tables.check()
    assert {player.last_id for player in tables.players} == {2}  # After `ready`, which was 1.
