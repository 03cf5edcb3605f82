from uuid import UUID

import pytest

from games.api.serializers import LISTED_CALLS
from games.log.bulk import store_games
from games.log.models import Event
from tests.support.client import Account, seat_players
from tests.support.servers import wait_until
from tests.support.table import Table, card, sorted_deal


@pytest.fixture
def stranger(server):
    return Account(server, token="")


def finish(table, account):
    socket = account.connect(table.game)
    for pile in range(6):
        socket.send("pick_up", pile=pile)
        socket.send("turn_up")
    socket.send("call")
    return socket.wait_for_message(kind="call_upheld")


def test_the_creator_has_seat_0_at_a_private_table(server):
    game = Account(server).post("/api/games/").json()

    assert UUID(game["id"]).version == 4
    assert (game["phase"], game["you"], game["host"], game["winner"]) == ("lobby", 0, 0, None)
    assert (game["public"], game["variant"], game["verification"]) == (False, False, "automatic")


@pytest.mark.parametrize("body", [{"verification": "vote"}, {"variant": "maybe"}, [1]])
def test_bad_options_are_refused(server, body):
    assert Account(server).post("/api/games/", body).status_code == 400


def test_a_stranger_cannot_make_a_table(stranger):
    assert stranger.post("/api/games/").status_code == 401


def test_joining_again_gives_the_same_seat(server):
    game, [_, guest] = seat_players(server)

    assert guest.join(game) == 1


def test_a_game_that_has_begun_cannot_be_joined(server, in_play):
    table, _ = in_play()

    refused = Account(server).post(f"/api/games/{table.game}/join/")
    assert (refused.status_code, refused.json()["code"]) == (409, "already_started")


def test_no_game_is_404(server):
    path, guest = f"/api/games/{UUID(int=7)}/", Account(server)

    assert [guest.get(path).status_code, guest.post(path + "join/").status_code] == [404, 404]


def test_the_host_alone_adds_and_removes_bots_and_sets_options(server):
    game, [host, guest] = seat_players(server)
    path = f"/api/games/{game}/"

    assert guest.post(path + "bots/", {"level": "easy"}).status_code == 403
    assert host.post(path + "bots/", {"level": "genius"}).status_code == 400
    assert host.post(path + "bots/", {"level": " Easy"}).json() == {"seat": 2}
    assert guest.delete(path + "seats/2/").status_code == 403
    assert host.delete(path + "seats/2/").status_code == 204
    assert guest.patch(path, {"variant": True}).status_code == 403
    changed = host.patch(path, {"variant": True}).json()
    assert (changed["variant"], [seat["seat"] for seat in changed["seats"]]) == (True, [0, 1])


def test_a_write_repeated_with_its_key_happens_once(server):
    host, key = Account(server), {"Idempotency-Key": "one"}

    games = {host.post("/api/games/", headers=key).json()["id"] for _ in range(2)}
    [path] = [f"/api/games/{game}/" for game in games]
    seats = [host.post(path + "bots/", headers=key).json()["seat"] for _ in range(2)]

    assert seats == [1, 1]
    assert len(host.get(path).json()["seats"]) == 2


def test_only_public_tables_are_listed_but_any_is_found_by_its_code(server, stranger):
    host = Account(server, "Zoë")
    private, public = host.post("/api/games/").json(), host.create_game(public=True)

    with host.connect(public), host.connect(private["id"]):
        listed = {table["id"]: table for table in stranger.get("/api/games/").json()["results"]}
    assert listed[public]["host_name"] == host.get("/api/me/").json()["nickname"]
    assert private["id"] not in listed
    assert stranger.get(f"/api/codes/ {private['code'].lower()} /").json() == {"id": private["id"]}


def test_a_table_is_listed_while_someone_is_there_and_only_one_for_each_host(server, stranger):
    host = Account(server)
    older, newer, empty = (host.create_game(public=True) for _ in range(3))

    def listed():
        tables = stranger.get("/api/games/").json()["results"]
        return [table["id"] for table in tables if table["id"] in (older, newer, empty)]

    assert listed() == []
    with host.connect(older):
        with host.connect(newer):
            assert listed() == [newer]
        wait_until(lambda: listed() == [older])


def test_leaving_the_lobby_frees_the_seat_and_passes_the_hosts_role_on(server):
    game, [host, guest] = seat_players(server)

    assert host.post(f"/api/games/{game}/leave/").status_code == 204
    described = guest.get(f"/api/games/{game}/").json()
    assert (described["host"], len(described["seats"])) == (1, 1)


def test_the_log_opens_and_the_names_close_when_the_game_ends(in_play, stranger):
    table, [ada, bob] = in_play()
    path = f"/api/games/{table.game}/"
    assert ada.get(path + "events/").status_code == 403
    assert "Guest 0" in stranger.get(path).text

    upheld = finish(table, ada)

    log = stranger.get(path + "events/").json()["results"]
    assert [event["seq"] for event in log] == list(range(1, upheld["seq"] + 1))
    assert "Guest" not in str(log) + stranger.get(path).text
    described = bob.get(path).json()
    assert (described["winner"], described["seats"][0]["name"]) == (0, "Guest 0")
    assert described["final_hash"] == log[-1]["hash"]


def test_the_log_is_paged(server, stranger):
    table = Table().start()
    table.call(0)
    store_games([table.steps])

    url, seqs = f"/api/games/{table.game}/events/?limit=7", []
    while url:
        page = stranger.get(url).json()
        url, seqs = page["next"], seqs + [event["seq"] for event in page["results"]]

    assert seqs == list(range(1, Event.objects.filter(game_id=table.game).count() + 1))


def test_a_game_lists_only_its_latest_calls(stranger):
    table = Table(dealer=sorted_deal((card(0), card(1))), ruleset=1).start()
    for _ in range(LISTED_CALLS + 4):
        table.turn_up(0, [pile for pile, up in enumerate(table.state.seat(0).face_up) if not up])
        table.act(0, "call")
    table.call(1)
    store_games([table.steps])

    game = stranger.get(f"/api/games/{table.game}/").json()

    assert game["call_count"] == LISTED_CALLS + 5
    assert [call["seq"] for call in game["calls"]] == [call.seq for call in table.state.calls[5:]]
    assert game["calls"][-1]["outcome"] == "upheld"


def test_a_rematch_seats_the_players_at_one_new_table_with_the_same_options(server, in_play):
    table, [ada, bob] = in_play(variant=True)
    path = f"/api/games/{table.game}/rematch/"
    assert bob.post(path).status_code == 409
    finish(table, ada)

    [following] = {each.post(path).json()["id"] for each in (bob, ada, bob)}

    described = ada.get(f"/api/games/{following}/").json()
    assert [seat["name"] for seat in described["seats"]] == ["Guest 1", "Guest 0"]
    assert described["variant"]
    assert Account(server).post(path).status_code == 403
    assert following not in ada.get(f"/api/games/{table.game}/events/").text


def test_the_schema_describes_the_routes_without_warnings(piles, stranger):
    checked = piles("spectacular", "--validate", "--fail-on-warn")

    assert checked.returncode == 0, checked.stderr
    assert "/api/games/{id}/join/" in stranger.get("/api/schema/").text
