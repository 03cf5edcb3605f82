"""The protocol, on a real server."""

import json
import time

import pytest

from games.log import history
from games.log.audit import verify
from tests.faults.players import Crowd
from tests.faults.relay import Relay
from tests.support.client import Account, Socket, seat_players, start_game
from tests.support.servers import wait_until
from tests.support.table import card


def logged(game, kind):
    return [step.event for step in history.steps(game) if step.event.kind == kind]


def win(socket):
    for pile in range(6):
        socket.send("pick_up", pile=pile)
        socket.send("turn_up")
    socket.send("call")
    socket.wait_for_phase("finished")


def test_a_game_runs_from_the_lobby_through_an_exchange(server):
    game, _, (ada, bob) = start_game(server)
    ada.act("pick_up", pile=0)
    mine, wanted = ada.view["hand"][0], ada.view["centre"][0]

    ada.send("discard", card=mine)
    taken = ada.act("take", card=wanted)

    assert bob.wait_for_message(seq=taken["seq"])["changes"] == {"centre": ada.view["centre"]}
    assert wanted in ada.view["hand"]
    assert mine in bob.view["centre"]
    assert not any(each in str(bob.messages) for each in set(ada.view["hand"]) - {wanted})
    assert verify(game, history.records(game)).state.seat(0).hand == tuple(ada.view["hand"])


def test_a_refusal_is_logged_and_goes_to_the_actor_alone(in_play):
    table, accounts = in_play()
    ada, bob = (each.connect(table.game) for each in accounts)

    refused = ada.act("put_down")
    bob.wait_for_message(seq=ada.act("pick_up", pile=0)["seq"])

    assert (refused["code"], refused["message"]) == ("not_holding", "Pick up a pile first.")
    assert not bob.find(kind="action_refused")
    assert [event.code for event in logged(table.game, "action_refused")] == ["not_holding"]


def test_a_resent_action_applies_once(in_play):
    table, [account, _] = in_play()
    ada = account.connect(table.game)
    id = ada.send("pick_up", pile=0)
    ada.send("pick_up", pile=0, id=id)
    ada.act("put_down")

    again = account.connect(table.game)
    again.send("pick_up", pile=0, id=id)
    again.act("pick_up", pile=1)

    assert [event.pile for event in logged(table.game, "pile_picked_up")] == [0, 1]
    assert not logged(table.game, "action_refused")


def test_a_reload_mid_swap_resumes_with_the_same_three_cards_and_replaces_the_socket(in_play):
    table, [account, _] = in_play()
    ada = account.connect(table.game)
    ada.send("pick_up", pile=0)
    discarded = ada.act("discard", card=card(0))

    again = account.connect(table.game)

    assert again.view["hand"] == [card(0, 1), card(0, 2), card(0, 3)]
    assert again.messages[0]["last_id"] == discarded["id"]
    ada.wait_for(lambda: ada.closed)
    assert ada.messages[-1]["code"] == "replaced"


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ("not json", "malformed"),
        ("[]", "object"),
        ('{"type": "call"}', "`id`"),
        ('{"id": 2147483648, "type": "call"}', "$.id"),
        ('{"id": 5, "type": "dance"}', "dance"),
        ('{"id": 5, "type": "pick_up", "pile": 6}', "$.pile"),
        ('{"id": 5, "type": "pick_up", "pile": true}', "$.pile"),
        ('{"id": 5, "type": "take", "card": "a\\u0000:red"}', "$.card"),
        ('{"id": 5, "type": "take", "card": "\\ud800:red"}', "malformed"),
    ],
)
def test_a_malformed_frame_gets_its_cause_and_play_goes_on(in_play, frame, cause):
    table, [account, _] = in_play()
    ada = account.connect(table.game)

    ada.raw.send(frame)

    assert cause in ada.wait_for_message(type="error", code="malformed")["message"]
    assert ada.act("pick_up", pile=0)["kind"] == "pile_picked_up"
    assert not logged(table.game, "action_refused")


def test_a_spectator_sees_no_hand_and_cannot_play(server, in_play):
    table, [account, _] = in_play()
    ada, watcher = account.connect(table.game), Socket(server, table.game)

    watcher.wait_for_message(seq=ada.act("pick_up", pile=4)["seq"])
    watcher.send("pick_up", pile=0)

    watcher.wait_for_message(type="error", code="spectator")
    assert watcher.view["seats"]["0"]["holding"] == 4
    assert card(4) not in str(watcher.messages)


def test_a_removed_player_does_not_see_the_next_occupants_hand(server):
    game, [host, guest] = seat_players(server)
    ada, removed = host.connect(game), guest.connect(game)
    host.delete(f"/api/games/{game}/seats/1/")
    newcomer = Account(server, "Cy")
    assert newcomer.join(game) == 1
    cy = newcomer.connect(game)
    ada.send("ready")
    cy.send("ready")
    cy.wait_for_phase("playing")

    removed.wait_for_message(seq=cy.act("pick_up", pile=0)["seq"])

    assert "you" not in removed.view
    assert removed.view["seats"]["1"]["name"] == "Cy"
    assert cy.view["hand"][0] not in str(removed.messages)


def test_an_action_well_after_the_end_gets_an_error_and_is_not_logged(server, in_play):
    table, accounts = in_play()
    ada, bob = (each.connect(table.game) for each in accounts)
    win(ada)

    def refused_with_an_error():
        id = bob.send("put_down")
        bob.wait_for(lambda: bob.find(id=id, seat=1) or bob.find(type="error"))
        return bob.find(type="error", code="game_over")

    wait_until(refused_with_an_error)
    assert len(logged(table.game, "action_refused")) == len(bob.find(kind="action_refused"))
    assert "Guest 0" not in str(Socket(server, table.game).view)
    assert accounts[1].connect(table.game).view["seats"]["0"]["name"] == "Guest 0"


def test_a_bot_plays_at_a_live_table(server):
    game, [account] = seat_players(server, 1)
    account.post(f"/api/games/{game}/bots/", {"level": "hard"})
    ada = account.connect(game)
    ada.send("ready")

    ada.wait_for_message(kind="pile_picked_up", seat=1)
    assert logged(game, "pile_picked_up")[0].by == "bot"


def test_a_socket_to_no_game_is_told_so(server):
    lost = Socket(server, "00000000-0000-4000-8000-000000000000")

    assert lost.messages[0]["code"] == "no_such_game"


def test_a_long_run_of_actions_sent_without_waiting_is_all_logged_in_order(in_play):
    table, [account, _] = in_play()
    ada = account.connect(table.game)

    ids = [ada.send("put_down") if n % 2 else ada.send("pick_up", pile=0) for n in range(3000)]

    ada.answer(ids[-1])
    assert [message["id"] for message in ada.find(seat=0) if "id" in message] == ids


def test_answering_pings_late_does_not_pass_for_a_slow_connection(in_play):
    table, [account, _] = in_play()
    with account.connect(table.game, pongs=False) as cheat:
        for count in range(4):
            ping = cheat.wait_for(lambda count=count: cheat.find(type="ping")[count:])[0]
            time.sleep(0.16)
            cheat.raw.send(json.dumps({"type": "pong", "n": ping["n"]}))

        assert cheat.wait_for(lambda: cheat.find(type="ping")[4:])[0]["rtt_ms"] < 160


@pytest.fixture
def distant(server):
    """The server, 200 ms away."""
    with Crowd() as crowd:
        relay = Relay(crowd, server.port, latency=0.2)
        yield relay
        relay.close()


def test_a_slow_connection_holds_back_the_quick_ones_take_and_call_on_another_server(
    in_play, start_server, distant
):
    table, accounts = in_play()
    quick = accounts[0].connect(table.game, start_server())
    slow = accounts[1].connect(table.game, distant)
    wait_until(lambda: history.head(table.game).state.seat(1).rtt_ms)
    quick.wait_for_message(seq=slow.act("pick_up", pile=1)["seq"])
    slow.act("put_down")

    for socket, own, wanted in (quick, card(0), card(12, 0)), (slow, card(6), card(12, 1)):
        socket.send("pick_up", pile=0)
        socket.send("discard", card=own)
        socket.send("take", card=wanted)
        assert socket.act("put_down")["kind"] == "pile_put_down"

    held, free = logged(table.game, "card_taken")
    assert 0 == free.hold_ms < held.hold_ms <= 150
    assert free.rtt_ms >= 190

    quick.act("call")
    [early_call] = logged(table.game, "action_refused")
    assert early_call.hold_ms > 0
