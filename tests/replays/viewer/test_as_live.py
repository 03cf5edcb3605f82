"""Each seat's replay is what a real server sent that seat during the game."""

from random import Random

from replays.viewer.game_file import check
from tests.support.client import merge_patch, start_game


def play_at_random(sockets, rng, actions):
    """Some of these actions are refused, and some takes are races."""
    for _ in range(actions):
        socket = rng.choice(sockets)
        hand, centre = socket.view.get("hand"), [*filter(None, socket.view["centre"])]
        if rng.random() < 0.1:
            socket.act("rearrange", order=rng.sample(range(6), 6))
        elif not hand:
            socket.act("pick_up", pile=rng.randrange(6))
        elif len(hand) == 3:
            racers = [(each, each.send("take", card=centre[0])) for each in sockets]
            for racer, id in racers:
                racer.answer(id)
        else:
            socket.act(rng.choice(["discard", "discard", "put_down", "turn_up"]), card=hand[1])


def call_and_confirm(caller, others):
    while len(caller.view.get("hand", ())) == 3:
        caller.act("take", card=next(filter(None, caller.view["centre"])))
    caller.act("put_down")
    for pile in range(6):
        caller.act("pick_up", pile=pile)
        caller.act("turn_up")
    caller.act("call")
    for socket in others:
        socket.act("confirm")


def views_sent(socket):
    views, view = {}, None
    for message in socket.messages:
        if message["type"] in ("snapshot", "event"):
            view = message.get("view") or merge_patch(view, message["changes"])
            views[message["seq"]] = view
    return views


def test_each_seats_replay_is_what_it_was_sent_by_stepping_and_by_seeking(server):
    game, accounts, sockets = start_game(server, 3, verification="players")
    rng = Random(1)
    play_at_random(sockets, rng, 40)
    sockets[0].act("pause")
    sockets[0].act("resume")
    for socket in sockets:
        socket.wait_for_message(kind="game_resumed")
        socket.wait_for_phase("playing")
    play_at_random(sockets, rng, 40)
    call_and_confirm(sockets[1], [sockets[0], sockets[2]])
    for socket in sockets:
        socket.wait_for_phase("finished")
        socket.close()

    header, _ = check(accounts[0].get(f"/api/replays/{game}/file/").content)
    assert header.result.hash == accounts[0].get(f"/api/games/{game}/").json()["final_hash"]

    for seat, (account, socket) in enumerate(zip(accounts, sockets, strict=True)):
        sent = views_sent(socket)
        assert socket.find(kind="action_refused") and max(sent) > 100

        frames = account.get(f"/api/replays/{game}/frames/?seq=1&count=500&seat={seat}").json()
        stepped = {1: frames["view"]}
        for seq, change in enumerate(frames["changes"], 2):
            stepped[seq] = merge_patch(stepped[seq - 1], change)
        assert {seq: stepped[seq] for seq in sent} == sent

        for seq in rng.sample(sorted(sent), len(sent)):
            sought = account.get(f"/api/replays/{game}/?seq={seq}&seat={seat}").json()
            assert sought["view"] == sent[seq]
