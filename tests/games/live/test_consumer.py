"""The consumer in this process, through Channels' own `WebsocketCommunicator`."""

import asyncio

import pytest
from channels.testing import WebsocketCommunicator

from games.live.worker import Worker
from games.log import history
from games.parties import actions
from games.parties.rules.events import PartyOptions
from piles_backend import asgi
from tests.faults.tables import make_accounts, store_game

pytestmark = pytest.mark.usefixtures("database")


def communicator(application, game, token):
    headers = [(b"host", b"localhost"), (b"authorization", f"Token {token}".encode())]
    return WebsocketCommunicator(application, f"/ws/games/{game}/", headers)


async def next_message(socket, **fields):
    while True:
        for message in await socket.receive_json_from(timeout=30):
            if fields.items() <= message.items():
                return message


def test_a_move_reaches_the_other_player():
    game, tokens = store_game()

    async def play():
        ada, bob = (communicator(asgi.application, game, token) for token in tokens)
        for socket in ada, bob:
            assert await socket.connect(timeout=30) == (True, None)
            await next_message(socket, type="snapshot")
        await ada.send_json_to({"id": 2, "type": "pick_up", "pile": 3})
        heard = await next_message(bob, kind="pile_picked_up")
        await bob.send_to(bytes_data=b"nonsense")
        await next_message(bob, code="malformed")
        for socket in ada, bob:
            await socket.disconnect(timeout=30)
        return heard

    assert asyncio.run(play())["seat"] == 0
    assert history.head(game).state.seat(0).last_id == 2


def test_a_wrong_token_is_refused():
    game, _ = store_game()

    async def connect():
        async with asgi.live_play():
            socket = communicator(asgi.sockets, game, "wrong")
            connected, _ = await socket.connect(timeout=30)
            await socket.disconnect(timeout=30)
        return connected

    assert asyncio.run(connect()) is False


def test_a_member_who_is_removed_while_connecting_is_sent_away(monkeypatch):
    tokens = make_accounts(2)
    organiser, member = tokens
    party = actions.create(organiser, PartyOptions(), None).party
    for player in tokens:
        actions.join(party, player)
    admit = Worker.admit

    async def admit_after_removal(*arguments, **options):
        await asyncio.to_thread(actions.remove, party, organiser, 2)
        return await admit(*arguments, **options)

    async def connect():
        async with asgi.live_play():
            head = await asyncio.to_thread(actions.start_round, party, organiser, None)
            socket = communicator(
                asgi.sockets, head.state.rounds[0].game_of(member), tokens[member]
            )
            await socket.connect(timeout=30)
            error = await next_message(socket, type="error")
            await socket.disconnect(timeout=30)
        return error

    monkeypatch.setattr(Worker, "admit", admit_after_removal)
    assert asyncio.run(connect())["code"] == "removed_from_party"
