import json

import pytest

from games.accounts.models import Player
from games.log import history
from games.log.records import DamagedLog
from replays.viewer.game_file import check
from tests.games.accounts.people import Visitor, guest, signed_in, win
from tests.support.client import seat_players

pytestmark = pytest.mark.usefixtures("database")


def test_only_those_who_see_the_names_get_the_pseudonyms():
    ada, bo = guest(), guest()
    game = win(ada, bo).game
    for path in (f"/api/games/{game}/events/", f"/api/replays/{game}/file/"):
        assert ada.pseudonym in signed_in(bo).get(path).text
        for stranger in (Visitor(), signed_in(guest())):
            copy = stranger.get(path).text
            assert "player_joined" in copy
            assert ada.pseudonym not in copy and bo.pseudonym not in copy


def test_a_sealed_copy_lacks_what_would_confirm_a_guess(server):
    game, accounts = seat_players(server)
    for account in accounts:
        account.post(f"/api/games/{game}/leave/")
    created, first, last, *_ = history.records(game)
    salt = json.loads(bytes(created.data))["request"]
    host = Player.objects.get(auth_token=accounts[0].token)

    for path in (f"/api/games/{game}/events/", f"/api/replays/{game}/file/"):
        copy = Visitor().get(path).text
        assert last.hash in copy
        assert not any(each in copy for each in (salt, created.hash, first.hash, host.pseudonym))


def test_a_sealed_file_verifies_with_the_games_own_hash_and_seals_only_the_lobby():
    table = win(guest(), guest())
    file = Visitor().get(f"/api/replays/{table.game}/file/").json()
    header, state = check(json.dumps(file).encode())
    assert (header.sealed, header.result.hash, state.winner) == (3, table.head.record.hash, 0)

    for sealed in (header.last_seq, header.last_seq + 1):
        with pytest.raises(DamagedLog, match="no join"):
            check(json.dumps(file | {"sealed": sealed}).encode())
    file["events"][3]["ticket"] += 1
    with pytest.raises(DamagedLog, match="event 4: its hash"):
        check(json.dumps(file).encode())


def test_a_sealed_file_verifies_when_the_tables_maker_left_and_came_back(server):
    game, (ada, bob) = seat_players(server)
    with bob.connect(game) as watching:
        ada.post(f"/api/games/{game}/leave/")
        watching.wait_for_message(kind="host_changed", seat=1)
        seat = ada.join(game)
        with ada.connect(game):
            watching.wait_for_message(kind="host_changed", seat=seat)
    for account in (ada, bob):
        account.post(f"/api/games/{game}/leave/")

    header, state = check(Visitor().get(f"/api/replays/{game}/file/").content)
    assert (header.sealed > 3, state.founder) == (True, "sealed-2")


def test_a_seal_cannot_cover_a_change_of_players():
    ada, bo = guest(), guest()
    file = signed_in(ada).get(f"/api/replays/{win(ada, bo).game}/file/").json()
    file["events"][1]["data"]["player"] = guest().pseudonym

    with pytest.raises(DamagedLog, match="event 2: it is sealed, yet it names a player"):
        check(json.dumps(file | {"sealed": 3}).encode())
