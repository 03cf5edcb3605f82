import pytest

from games.live.outages import Outages
from games.live.pump import Pump
from games.live.room import Room
from games.rules.commands import Play

from .services import EPOCH_MS
from .world import CALM_SECONDS, FAULTS, STORM_SECONDS, Broken, World

pytestmark = pytest.mark.slow


def log_of(world):
    return [step.record.hash for steps in world.postgres.steps.values() for step in steps]


def first_failure(faults):
    with pytest.raises(Broken) as raised:
        for seed in range(60):
            World(seed, faults).run()
    return str(raised.value)


@pytest.mark.parametrize("first", range(0, 200, 20))
def test_every_promise_holds_under_any_mix_of_faults(first):
    worlds = [World(seed).run() for seed in range(first, first + 20)]

    assert sum(len(log_of(world)) for world in worlds) > 2000


@pytest.mark.parametrize("fault", FAULTS)
def test_every_promise_holds_under_each_fault_alone(fault):
    assert sum(World(seed, [fault]).run().struck[fault] for seed in range(5)) > 0


def test_a_seed_repeats_exactly():
    assert log_of(World(7).run()) == log_of(World(7).run())


def test_a_game_that_postgres_refuses_stops_no_other():
    world = World(1, [])
    commit = world.postgres.commit

    def poison_once_in_play(batches):
        if world.postgres.head(world.games[0]).state.phase == "playing":
            world.postgres.poisoned.add(world.games[0])
        return commit(batches)

    world.postgres.commit = poison_once_in_play
    world.run()

    assert sum(worker.pump.metrics.set_aside for worker in world.workers) > 0
    assert (
        world.postgres.head(world.games[1]).state.at > world.postgres.head(world.games[0]).state.at
    )


def test_telling_before_the_commit_is_caught(monkeypatch):
    commit = Pump._commit

    async def tell_first(pump, batches):
        for head, steps in batches:
            pump.rooms.get(head.game).audience.tell(head.state, steps)
        return await commit(pump, batches)

    monkeypatch.setattr(Pump, "_commit", tell_first)

    assert "before it was committed" in first_failure([])


def test_not_submitting_again_what_is_unanswered_is_caught(monkeypatch):
    forget = Room.forget_answered

    def forget_actions_too(room, now):
        forget(room, now)
        room.sent = [entry for entry in room.sent if type(entry[0]) is not Play]

    monkeypatch.setattr(Room, "forget_answered", forget_actions_too)

    assert "and the log has" in first_failure(["lost_request"])


def test_a_pump_that_never_checks_postgres_is_caught(monkeypatch):
    mark_stale = Pump.mark_stale
    monkeypatch.setattr(
        Pump, "mark_stale", lambda pump, room: room._deferred and mark_stale(pump, room)
    )

    assert first_failure(["dropped_broadcast"])


def test_the_clock_of_games_does_not_step_back_with_redis():
    world = next(
        world
        for world in (World(seed, ["clock_back"]).run() for seed in range(20))
        if world.redis.skew_ms <= -40_000
    )

    for worker in world.workers:
        elapsed = (worker.now() - EPOCH_MS) / 1000
        assert elapsed == pytest.approx(STORM_SECONDS + CALM_SECONDS, abs=0.3)


def test_not_waiting_for_stranded_players_is_caught(monkeypatch):
    monkeypatch.setattr(Outages, "_strandings", lambda outages, state, now: ())

    assert "counted against a clock" in first_failure(["cut_off_worker"])
