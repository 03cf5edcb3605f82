"""Two real servers on one Postgres and one Redis, hosting players of the same game."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings

from games.log import history
from games.log.audit import verify
from tests.support.client import Account, seat_players
from tests.support.servers import Server
from tests.support.table import card


@pytest.fixture(scope="module")
def other(database):
    running = Server(DATABASE_URL=settings.DATABASE_URL).start()
    yield running
    running.stop()


def at_once(function, items):
    start = threading.Barrier(len(items))

    def run(item):
        start.wait()
        return function(item)

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(run, items))


def test_eight_simultaneous_takes_of_one_card_give_one_winner(server, other, in_play):
    table, accounts = in_play(8)
    sockets = [each.connect(table.game, [server, other][n % 2]) for n, each in enumerate(accounts)]
    for seat, socket in enumerate(sockets):
        socket.send("pick_up", pile=0)
        socket.act("discard", card=card(seat * 6))

    wanted = card(48)
    for _ in range(10):
        answers = at_once(lambda socket, wanted=wanted: socket.act("take", card=wanted), sockets)

        [winner] = [each["seat"] for each in answers if each["kind"] == "card_taken"]
        losers = [each for each in answers if each["seat"] != winner]
        assert {(each["code"], each["rival"]) for each in losers} == {("card_gone", winner)}
        last = sockets[winner].act("discard", card=wanted)

    state = verify(table.game, history.records(table.game)).state
    for socket in sockets:
        socket.wait_for_message(seq=last["seq"])
        assert socket.view["centre"] == list(state.centre)
        seqs = [message["seq"] for message in socket.find(type="event")]
        assert seqs == sorted(set(seqs))


def test_a_socket_on_the_other_server_replaces_the_older_one(other, in_play):
    table, [account, _] = in_play()
    older = account.connect(table.game)
    older.act("pick_up", pile=3)

    newer = account.connect(table.game, other)

    assert newer.view["hand"] == older.view["hand"]
    older.wait_for_message(type="error", code="replaced")


def test_twelve_people_joining_at_once_fill_the_seven_free_seats(server, other):
    game, _ = seat_players(server, 1)
    guests = [Account([server, other][n % 2]) for n in range(12)]

    answers = at_once(lambda guest: guest.post(f"/api/games/{game}/join/"), guests)

    assert sorted(each.json().get("seat", 0) for each in answers) == [0] * 5 + list(range(1, 8))
    assert sorted(each.status_code for each in answers) == [200] * 7 + [409] * 5


def test_a_restart_mid_swap_resumes_with_the_same_three_cards(other, in_play):
    table, [account, _] = in_play()
    ada = account.connect(table.game, other)
    ada.send("pick_up", pile=0)
    ada.act("discard", card=card(0))

    other.stop()
    again = account.connect(table.game, other.start())

    assert again.view["hand"] == ada.view["hand"] == [card(0, 1), card(0, 2), card(0, 3)]
    assert again.act("take", card=card(12))["kind"] == "card_taken"
