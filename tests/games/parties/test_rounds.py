import csv
import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import UUID, uuid4

import pytest

from games.log import history
from games.log.audit import verify
from games.log.models import Game, Seat
from games.parties import log, presence
from games.parties.models import PartyEvent
from games.parties.rules import events as e
from tests.games.parties.guests import Party, PartySocket
from tests.support.client import Account
from tests.support.disputes import Person
from tests.support.playing import SocketPlayer, win
from tests.support.servers import wait_until


def seats_of(party):
    games = [table["game"] for table in party.seen_by()["tables"]]
    return [list(Seat.objects.filter(game=game).order_by("number")) for game in games]


def test_a_party_from_its_code_to_a_ruling(server):
    party = Party(server, "Ada", "=Bo", "Cy", "Di", table_size=2, rounds=1)
    stranger = Account(server, token="")
    typed = f" {party.code[:3].lower()} {party.code[3:]}"
    assert stranger.get(f"/join/?code={typed}").headers["location"] == f"/parties/{party.id}/"
    phone, screen = PartySocket(party, party.members[0]), PartySocket(party, party.organiser, "all")
    assert (phone.party["round"], phone.party["game"]) == (0, None)

    party.order("rounds")
    game = phone.wait_for(lambda: phone.party["playing"] and phone.party["game"])
    sockets = party.sit_down()
    for socket in sockets:
        socket.wait_for_phase("playing")
    assert 0 < sockets[0].view["deadline"] - sockets[0].messages[-1]["at"] <= 5 * 60_000
    here = sorted((each for each in sockets if each.game == game), key=lambda s: s.view["you"])
    win([SocketPlayer(each) for each in here], sockets[0].view["you"])

    # The screen hears of the call, and of nothing hidden at the table that still plays.
    screen.wait_for(lambda: screen.race and any(each["call"] for each in screen.race["tables"]))
    won, running = sorted(screen.race["tables"], key=lambda table: table["call"] is None)
    caller = won["seats"][won["call"]["seat"]]
    assert (caller["member"], caller["sets"], caller["cards_in_place"]) == (1, 6, 24)
    assert [(seat["sets"], seat["cards_in_place"]) for seat in running["seats"]] == [(0, None)] * 2
    assert not re.search(r":(red|blue|green|yellow)", json.dumps(screen.messages))
    phone.wait_for(lambda: phone.party["you"]["points"] == 100)
    assert [table["number"] for table in phone.party["tables"]] == [running["number"]]

    party.order("stop")
    phone.wait_for(lambda: phone.party["phase"] == "ended")
    wait_until(lambda: sum(party.points().values()) == 200)
    assert party.seen_by()["standings"][0]["name"] == "Ada"
    assert party.organiser.post(f"{party.url}rounds/").json()["code"] == "party_over"
    file = party.organiser.client.get(f"/parties/{party.id}/results.csv").content
    rows = list(csv.reader(file.decode("utf-8-sig").splitlines()))
    assert rows[1] == ["1", "Ada", party.members[0].player.nickname, "100", "1", "24", "100"]
    assert "'=Bo" in [row[1] for row in rows]
    page = party.members[1].client.get(f"/parties/{party.id}/results/").text
    assert page.count('href="/replays/') == 2

    loser = next(each for each in here if each is not sockets[0])
    person = party.members[sockets.index(loser)]
    case = {"call": won["call"]["seq"], "reason": "Look again."}
    dispute = person.post(f"/api/games/{game}/disputes/", case).json()["id"]
    ruling = {"decision": "award", "winner": loser.view["you"], "reason": "So."}
    assert (
        Person(server, "Mo", "moderator")
        .post(f"/api/disputes/{dispute}/ruling/", ruling)
        .is_success
    )
    phone.wait_for(lambda: phone.party["you"]["points"] == 0)
    assert party.points()[person.name] == 100


def test_pausing_and_resuming_reach_every_table(server):
    party = Party(server, *"ABCD", table_size=2)
    party.order("rounds")
    sockets = party.sit_down()
    assert party.order("pause")["phase"] == party.order("pause")["phase"] == "paused"
    for socket in sockets:
        socket.wait_for_phase("paused")
    party.order("resume")
    for socket in sockets:
        socket.wait_for_phase("countdown")
    party.order("end")
    for socket in sockets:
        socket.wait_for_phase("finished")
    party.wait_for(lambda seen: seen["phase"] == "ended")


def test_the_absent_sit_out_latecomers_wait_and_only_someone_alone_gets_a_bot(server):
    party = Party(server, "Ada", "Bo")
    ada, bo = party.members
    presence.note(log.load(UUID(party.id)), [bo.pseudonym], timedelta(0))
    party.order("rounds")
    [[first, second]] = seats_of(party)
    assert (first.player_id, second.bot) == (ada.pseudonym, "easy")

    late = party.admit("Cy")
    assert party.order("rounds")["round"] == 1
    assert party.seen_by(late)["game"] is party.seen_by(bo)["game"] is None
    party.order("stop")
    party.wait_for(lambda seen: seen["phase"] == "between")
    assert party.order("rounds", {"round": 1})["phase"] == "between"
    assert party.order("rounds")["round"] == 2
    [seats] = seats_of(party)
    assert {seat.player_id for seat in seats} == {each.pseudonym for each in party.members}


def test_presses_at_once_seat_everyone_once(server):
    party = Party(server, *(f"P{n}" for n in range(11)), table_size=3)
    with ThreadPoolExecutor(4) as threads:
        assert {each["round"] for each in threads.map(party.order, ["rounds"] * 4)} == {1}
    tables = seats_of(party)
    assert sorted(map(len, tables)) == [2, 3, 3, 3]
    assert len({seat.player_id for table in tables for seat in table}) == 11


def test_a_worker_makes_the_tables_that_a_crash_left_unmade(server):
    party = Party(server, *"ABCD")
    players = [each.pseudonym for each in party.members]
    tables = e.Table(str(uuid4()), tuple(players[:2])), e.Table(str(uuid4()), tuple(players[2:]))
    log.append(log.load(UUID(party.id)), lambda state: e.RoundSeated(state.organiser, 1, tables))

    games = Game.objects.filter(id__in=[table.game for table in tables])
    wait_until(lambda: games.count() == 2)
    assert [seat.player_id for table in seats_of(party) for seat in table] == players


def test_typed_names_are_for_the_party_alone(server):
    party = Party(server, "Wilhelmina", "wilhelmina", "Cy", "Di", table_size=2)
    stranger, (first, *_, removed) = Person(server, "Stranger"), party.members
    party.organiser.delete(f"{party.url}members/4/")
    game = party.order("rounds")["tables"][0]["game"]
    late = party.admit("Late")
    assert list(party.points())[:2] == ["Wilhelmina", "wilhelmina (2)"]

    def shown_to(person):
        with person.connect(game) as socket, PartySocket(party, person, "all") as screen:
            seen = [socket.view, screen.party, party.seen_by(person)]
        seen.append(person.get(f"/api/games/{game}/").json())
        return ["Wilhelmina" in json.dumps(each) for each in seen]

    for phase in "playing", "between":
        party.wait_for(lambda seen, phase=phase: seen["phase"] == phase)
        assert [shown_to(each) for each in (late, party.organiser)] == [[True] * 4] * 2
        assert [shown_to(each) for each in (stranger, removed)] == [[False] * 4] * 2
        party.order("stop")
    assert party.id not in stranger.client.get(f"/games/{game}/").text
    assert party.id in late.client.get(f"/games/{game}/").text

    party.organiser.patch(party.url, {"nicknames": True})
    game = party.order("rounds")["tables"][0]["game"]
    assert not any(shown_to(late) + shown_to(first))
    assert first.player.nickname in party.points()
    logged = str(list(PartyEvent.objects.filter(party_id=party.id).values_list("data")))
    assert "Wilhelmina" not in logged


@pytest.mark.parametrize("phase", ["playing", "between"])
def test_choosing_nicknames_takes_typed_names_off_an_open_table(server, phase):
    party = Party(server, "Ada", "Bo")
    game = party.order("rounds")["tables"][0]["game"]
    if phase == "between":
        party.order("stop")
        party.wait_for(lambda seen: seen["phase"] == phase)
    nicknames = {each.player.nickname for each in party.members}

    def names_at(socket):
        return {seat["name"] for seat in socket.view["seats"].values()}

    with party.members[0].connect(game) as player, party.organiser.connect(game) as watcher:
        assert names_at(player) == names_at(watcher) == {"Ada", "Bo"}
        party.organiser.patch(party.url, {"nicknames": True})
        for socket in player, watcher:
            socket.wait_for_message(kind="names_hidden")
            assert names_at(socket) == nicknames
    assert '"Ada"' not in party.organiser.get(f"/api/games/{game}/").text


def test_choosing_nicknames_reaches_every_finished_game_of_an_ended_party(server):
    party, games = Party(server, "Wilhelmina", "Bo", rounds=2), []
    for phase in "between", "ended":
        games.append(party.order("rounds")["tables"][0]["game"])
        for socket in party.sit_down():
            with socket:
                socket.wait_for(lambda socket=socket: socket.view["phase"] != "lobby")
        party.order("stop")
        party.wait_for(lambda seen, phase=phase: seen["phase"] == phase)
    routes = "/api/games/{}/", "/api/replays/{}/timeline/"
    paths = ["/api/me/games/", *(route.format(game) for route in routes for game in games)]
    reader = party.members[1].client
    assert [path for path in paths if "Wilhelmina" not in reader.get(path).text] == []

    party.organiser.patch(party.url, {"nicknames": True})
    assert [path for path in paths if "Wilhelmina" in reader.get(path).text] == []
    for game in games:
        assert verify(game, history.records(game)).state.among_strangers


def test_help_stays_in_the_standings_and_results_after_it_is_taken_away(server):
    party = Party(server, "Ada", "Bo")
    help, bo = {"head_start": 2, "sees_piles": True}, party.members[1]
    party.organiser.request("PUT", f"{party.url}members/1/help/", help)
    party.order("rounds")
    party.organiser.request("PUT", f"{party.url}members/1/help/", {})

    lines = party.seen_by(bo)["standings"]
    assert [(line["help"], line["most_help"]) for line in lines] == [(None, help), (None, None)]
    words = "Head start: 2 sets. Sees own piles"
    assert bo.client.get(f"/parties/{party.id}/results/").text.count(f'title="{words}"') == 1
    rows = csv.reader(bo.client.get(f"/parties/{party.id}/results.csv").text.splitlines())
    assert [row[-1] for row in rows] == ["Help in round 1", words, ""]


def test_the_csv_file_takes_a_token_as_the_api_does(server):
    party = Party(server, "Wilhelmina")
    url, csv_only = f"/parties/{party.id}/results.csv", {"Accept": "text/csv"}
    assert "Wilhelmina" in party.organiser.get(url, headers=csv_only).text
    assert Account(server, token="").get(url).text.count(party.members[0].player.nickname) == 2
    assert Account(server, token="wrong").get(url).status_code == 401


@pytest.mark.parametrize("body", [{"table_size": 9}, {"round_minutes": 0}, {"rounds": "x"}, [1]])
def test_bad_options_are_refused(server, body):
    assert Account(server).post("/api/parties/", body).status_code == 400


def test_a_repeated_request_makes_one_party(server):
    teacher, key = Account(server), {"Idempotency-Key": "k"}
    assert len({teacher.post("/api/parties/", headers=key).json()["id"] for _ in range(2)}) == 1
    assert teacher.post(f"/api/parties/{uuid4()}/join/").json()["code"] == "no_such_party"


@pytest.mark.parametrize("delimiter", ",;")
def test_no_name_is_a_formula_wherever_a_spreadsheet_splits_cells(server, delimiter):
    party = Party(server, "=1+1", "Bo;=1+1", 'Cy;"@x', "Di, Ed; -1")
    file = party.organiser.client.get(f"/parties/{party.id}/results.csv").content
    rows = list(csv.reader(file.decode("utf-8-sig").splitlines(), delimiter=delimiter))
    assert len(rows) == 5
    assert not [cell for row in rows for cell in row if re.match(r'[ "]*[-=+@]', cell)]


def test_a_removed_member_cannot_come_back_to_their_seat_until_let_in(server):
    party = Party(server, "Ada", "Bo")
    game, bo = party.order("rounds")["tables"][0]["game"], party.members[1]
    with party.members[0].connect(game) as ada, bo.connect(game) as open_socket:
        ada.wait_for(lambda: ada.view["phase"] != "lobby")
        party.organiser.delete(f"{party.url}members/2/")
        open_socket.wait_for_message(code="removed_from_party")
    with bo.connect(game) as socket:
        assert socket.messages[0]["code"] == "removed_from_party"
    party.organiser.request("PUT", f"{party.url}members/2/")
    with bo.connect(game) as socket:
        assert socket.view["you"] is not None


def test_a_removal_that_a_crash_kept_from_the_table_reaches_it(server):
    party = Party(server, "Ada", "Bo")
    with party.members[1].connect(party.order("rounds")["tables"][0]["game"]) as socket:
        log.append(log.load(UUID(party.id)), lambda state: e.MemberRemoved(state.organiser, 2))
        party.seen_by()
        socket.wait_for_message(code="removed_from_party")


def test_a_removed_member_no_longer_watches_as_one_of_the_party(server):
    party = Party(server, "Ada", "Bo")
    game = party.order("rounds")["tables"][0]["game"]
    with party.admit("Late").connect(game) as watcher:
        party.organiser.delete(f"{party.url}members/3/")
        watcher.wait_for_message(code="reconnect")
