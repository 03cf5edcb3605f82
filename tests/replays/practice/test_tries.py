"""Trying a deal again, playing on from a moment, and dares."""

from concurrent.futures import ThreadPoolExecutor
from random import Random
from time import time

import pytest
from django.db import connection

from games.accounts.actions import erase
from games.log import history
from games.log.audit import verify
from games.rules.options import Options
from games.rules.position import position_of
from games.simulation.match import Match
from piles_backend.server import limits
from replays.practice import scores
from replays.practice.models import Try
from replays.practice.tries import make_dare
from tests.games.rules.test_position import begun_from, let_machines_play
from tests.support.disputes import Person, false_deal_table, false_win, people, stored
from tests.support.playing import SocketPlayer, claim_six_sets
from tests.support.table import Table

from .games import daily_game


@pytest.fixture
def players(server):
    return people(server, "Wilhelmina", "Bartholomew")


@pytest.fixture
def table(players):
    return stored(false_win(players))


def play(person, game, key=None, **body):
    headers = {"Idempotency-Key": key} if key else None
    return person.post(f"/api/replays/{game}/play/", body, headers=headers)


def started(answer):
    assert answer.status_code == 201, answer.text
    return answer.json()["id"]


def test_anyone_with_the_link_plays_any_seat_of_the_deal_against_bots(server, table):
    stranger = Person(server, "Cy")
    game = started(play(stranger, table.game, seat=1))

    with stranger.connect(game) as socket:
        socket.wait_for_phase("countdown")
        view = socket.view
    assert (view["you"], view["origin"], view["seats"]["0"]["bot"]) == (1, "retry", "easy")
    state = verify(game, history.records(game)).state
    assert [s.piles for s in state.seated()] == [s.piles for s in table.state.seated()]
    described = stranger.get(f"/api/games/{game}/").json()
    assert (described["origin"], described["source"]) == ("retry", table.game)
    assert Person(server, "Di").get(f"/api/games/{game}/").json()["source"] is None


def test_a_game_begins_from_a_moment_but_not_after_the_end(players, table):
    seq = table.state.calls[0].seq - 2
    state = history.head(started(play(players[0], table.game, seat=0, seq=seq))).state

    assert state.origin.kind == "position"
    assert state.position == position_of(table.steps[seq - 1].state)
    late = play(players[0], table.game, seat=0, seq=table.state.result.seq)
    assert (late.status_code, late.json()["code"]) == (409, "nothing_left")
    early = started(play(players[0], table.game, seat=0, seq=0))
    assert history.head(early).state.origin.kind == "retry"


@pytest.mark.parametrize(
    ("body", "field"),
    [({}, "seat"), ({"seat": 5}, "seat"), ({"seat": 0, "seq": 9999}, "seq")],
)
def test_bad_input_is_named(players, table, body, field):
    answer = play(players[0], table.game, **body)
    assert (answer.status_code, list(answer.json())) == (400, [field])


def test_a_running_game_and_a_lobby_that_closed_are_refused(players):
    assert play(players[0], stored(false_deal_table(players)).game, seat=0).status_code == 403
    closed = Table([person.pseudonym for person in players], at=1_000_000)
    closed.wait(closed.state.ruleset.lobby_limit)
    assert play(players[0], stored(closed).game, seat=0).json()["code"] == "never_dealt"


def test_a_repeat_gets_the_same_game_until_that_is_over(players, table):
    ada = players[0]
    with ThreadPoolExecutor(4) as pool:
        [first] = set(pool.map(lambda _: started(play(ada, table.game, "a", seat=0)), range(4)))
    assert started(play(ada, table.game, seat=0)) == first

    ada.post(f"/api/games/{first}/leave/")

    assert started(play(ada, table.game, "a", seat=0)) == first
    assert started(play(ada, table.game, "b", seat=0)) != first


def test_a_dare_gives_a_deal_a_score_and_a_nickname_and_nothing_more(server):
    maker, rival, friend, other = people(server, "Wilhelmina", "Bartholomew", "Cornelius", "Di")
    table = Table([maker.pseudonym, rival.pseudonym]).start()  # Every pile is a set.
    table.wait(60_000)
    table.call(0)
    stored(table)
    assert friend.post(f"/api/replays/{table.game}/dare/").status_code == 403
    dare = maker.post(f"/api/replays/{table.game}/dare/").json()
    assert maker.post(f"/api/replays/{table.game}/dare/").json() == dare

    game = started(friend.post(f"/api/dares/{dare['id']}/play/"))
    with friend.connect(game) as socket:
        socket.wait_for_phase("playing")
        claim_six_sets(SocketPlayer(socket))
        socket.wait_for_phase("finished")
        seen = str(socket.view)
    page = friend.client.get(f"/dares/{dare['id']}/").text
    seen += page + friend.client.get(f"/replays/{game}/tries/").text
    for path in ("games/{}/", "games/{}/events/", "replays/{}/file/", "replays/{}/tries/"):
        seen += friend.get(f"/api/{path.format(game)}").text

    assert maker.player.nickname in page and "1:00.0" in page
    for secret in (table.game, maker.pseudonym, "Wilhelmina", "Bartholomew", rival.player.nickname):
        assert secret not in seen

    def compared(person, game):
        results = person.get(f"/api/replays/{game}/tries/").json()["results"]
        return [(each["nickname"], each["game"]) for each in results]

    assert compared(friend, game) == [(None, game), (maker.player.nickname, None)]
    assert compared(maker, table.game) == [(friend.player.nickname, None), (None, table.game)]
    assert compared(rival, table.game) == [(None, table.game)]
    assert compared(other, table.game) == []

    erase(maker.player)
    assert friend.client.get(f"/dares/{dare['id']}/").status_code == 404
    assert compared(friend, game) == [(None, game)]


def test_the_best_tries_of_a_dare_are_listed_and_then_your_own(empty_database, monkeypatch):
    monkeypatch.setattr(scores, "LISTED_TRIES", 2)
    maker = Person(None, "Ada")
    dare = make_dare(daily_game(maker, seconds=100).game, maker.player)
    for seconds in (None, 90, 70, 80):
        friend = Person(None, "Ben")
        game = daily_game(friend, seconds=seconds).game
        Try.objects.create(
            game_id=game, player=friend.player, seat=0, deal=dare.deal, source=dare.id
        )

    listed = scores.compare(dare.deal, maker.player, dare.game)

    assert [each.score.time_ms for each in listed] == [70_000, 80_000, 100_000]


def test_a_game_from_the_middle_of_another_is_replayed_reviewed_and_analysed(server):
    match = Match(["hard"] * 3, Options(), 0, Random(2)).finish()
    moment = next(
        step.state
        for step in match.steps
        if None in step.state.centre
        and all(seat.hand for seat in step.state.seated())
        and {len(seat.hand) for seat in step.state.seated()} == {3, 4}
        and any(any(seat.face_up) for seat in step.state.seated())
    )
    table = begun_from(position_of(moment), at=int(time() * 1000) - 3_600_000)
    game = stored(let_machines_play(table, 10_000, Random(0))).game
    reader, card = Person(server, "Cy"), moment.seat(1).hand[0]

    for path in ("timeline/?", "frames/?seq=0&", f"journey/?card={card}&", "review/?"):
        for seat in range(3):
            assert reader.get(f"/api/replays/{game}/{path}seat={seat}").status_code == 200, path
    assert "From a replay" in reader.client.get(f"/replays/{game}/").text
    with connection.cursor() as cursor:
        cursor.execute("SELECT card FROM analytics.deals WHERE game_id = %s", [game])
        assert len(set(cards := cursor.fetchall())) == len(cards) == 76


def test_making_these_games_is_limited_with_other_tables(table, players, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(limits.RATES, "tables", limits.Rate(0, 60))
    replay = f"/api/replays/{table.game}"
    for path in (
        f"{replay}/play/",
        f"{replay}/dare/",
        f"/api/dares/{table.game}/play/",
        "/api/daily/",
    ):
        assert players[0].client.post(path).status_code == 429, path
    assert players[0].client.get("/api/daily/").status_code == 200
