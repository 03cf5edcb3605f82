import pytest

from games.live.pump import Pump
from games.live.room import Room
from games.rules.commands import Play

from .world import FAULTS, Broken, World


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
