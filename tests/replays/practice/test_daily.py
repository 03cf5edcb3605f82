"""The daily deal, and who may see its cards."""

import re
from datetime import timedelta

import httpx
import pytest
from django.db import connection
from django.urls import get_resolver
from django.utils import timezone

from games.accounts.actions import set_role
from games.accounts.history import totals
from games.log import embargo, history
from games.log.models import Game
from games.rules.cards import GARMENT_OF
from replays.analytics.dashboard.figures import Figures
from replays.analytics.logins import connect_to_read
from replays.analytics.schema import VIEWS
from replays.moderation.queue import open_to
from replays.practice import daily
from tests.support.client import Socket, http
from tests.support.disputes import Person, people
from tests.test_access import routes

from .games import daily_game

DAY = timedelta(days=1)


def test_everyone_gets_the_same_cards_and_bots_and_one_try(server):
    ada, ben = people(server, "Ada", "Ben")
    one, other = (each.post("/api/daily/").json()["id"] for each in (ada, ben))
    first, second = history.head(one).state, history.head(other).state

    assert one != other
    assert (first.position, first.origin) == (second.position, second.origin)
    ada.post(f"/api/games/{one}/leave/")
    assert ada.post("/api/daily/").json() == {"id": one}


def test_the_cards_depend_on_the_day_and_the_secret_key(settings):
    day = daily.today()
    deals = {daily.table_for(each, "ada").position for each in (day, day + DAY)}
    settings.SECRET_KEY = "another"
    assert len(deals | {daily.table_for(day, "ada").position}) == 3


def test_times_are_compared_and_days_in_a_row_are_counted(empty_database):
    ada, ben, cy, di, program = people(None, "Ada", "Ben", "Cy", "Di", "Program")
    today = daily.today()
    for days_ago in (1, 2, 4):
        daily_game(ada, today - days_ago * DAY)
    assert daily.day_of(today, ada.pseudonym) == daily.Day(today, streak=2)
    for person, seconds in ((ada, 70), (ben, 65), (cy, 900), (di, None)):
        daily_game(person, seconds=seconds)
    daily_game(program, seconds=1, script=True)

    day = daily.day_of(today, ada.pseudonym)

    assert (day.streak, day.score.time_ms) == (3, 70_000)
    assert day.standing == daily.Standing(4, [0, 2, 0, 0, 0, 0, 0, 0, 0, 1], 1, beaten=2)
    page = ada.client.get("/daily/").text
    assert "1:10.0 · 3 days in a row" in page
    assert "You beat 2 of 3 other players." in page
    assert ben.player.nickname not in page and "Ben" not in page
    assert totals(ada.player) == {"games": 0, "wins": 0}
    assert ada.client.get("/profile/").text.count('<span class="badge">Daily deal') == 4
    with connect_to_read() as database:
        assert Figures(database).totals().games == 0


def test_the_cards_are_released_an_hour_after_the_day(database, monkeypatch):
    day = daily.today()
    midnight = timezone.now().replace(hour=0, minute=0) + DAY
    for minutes, withheld in ((-1, True), (59, True), (60, False)):
        monkeypatch.setattr(timezone, "now", lambda m=minutes: midnight + timedelta(minutes=m))
        assert embargo.is_withheld(day, None) == withheld


@pytest.fixture(scope="module")
def played(server):
    """Ada has won today's deal, disputed it and dared a friend, and is trying it again."""
    ada = Person(server, "Ada")
    table = daily_game(ada, seconds=30)
    call = {"call": table.state.calls[0].seq, "reason": "So."}
    dispute = ada.post(f"/api/games/{table.game}/disputes/", call).json()["id"]
    dare = ada.post(f"/api/replays/{table.game}/dare/").json()["id"]
    again = ada.post(f"/api/replays/{table.game}/play/", {"seat": 1}).json()["id"]
    return ada, table.game, again, dispute, dare


def answers(server, person, ids):
    """Of every route, with each of these ids in each place that takes one."""
    cookies = person.client.cookies.output(attrs=[], header="", sep=";").strip()
    for route, method in sorted(set(routes(get_resolver().url_patterns)), key=str):
        if method not in (None, "GET") and not re.search("play/|dare/|claim/|release/", route):
            continue
        for id in ids if "<uuid" in route else ids[:1]:
            path = re.sub(r"<[^>]+>", "0", re.sub(r"<uuid:\w+>", id, route))
            query = {"seat": 0, "card": "tshirt-star:red"} if "replays/" in path else {}
            headers = person.headers if path.startswith("api/") else {"Cookie": cookies}
            body = {"seat": 0} if method == "POST" else None
            url = f"{server.url}/{path}"
            request = httpx.Request(method or "GET", url, params=query, headers=headers, json=body)
            yield f"{method} /{path}", http.send(request)


def test_no_route_gives_the_cards_to_someone_who_has_not_played(server, played):
    ada, game, _, dispute, dare = played
    staff = Person(server, "Staff", "moderator")
    set_role(staff.player, "analyst")
    staff.post("/api/daily/")  # A game that has only begun opens nothing.

    def giving(person):
        """The routes that show one of the cards, or deal them."""
        cards = set(GARMENT_OF) - {"tshirt-star:red"}
        return [
            route
            for route, answer in answers(server, person, [game, dispute, dare])
            if ("/play/" in route and answer.is_success)
            or (
                re.search(f"{game}|{dispute}|{dare}", route + answer.text)
                and cards.intersection(re.findall(r"[a-z]+-[a-z]+:[a-z]+", answer.text))
            )
        ]

    assert giving(staff) == []
    assert not open_to(staff.player).filter(id=dispute).exists()
    assert {
        f"GET /api/games/{game}/events/",
        f"GET /api/replays/{game}/file/",
        f"None /games/{game}/disputes/",
        f"POST /api/dares/{dare}/play/",
    } <= set(giving(ada))
    judge = Person(server, "Judge", "moderator")
    daily_game(judge)
    assert open_to(judge.player).filter(id=dispute).exists()


def test_a_socket_is_for_those_who_have_played(server, played):
    _, game, again, *_ = played
    ben = Person(server, "Ben")
    for table in (game, again):
        for headers in (None, ben.headers):
            with Socket(server, table, headers) as socket:
                socket.wait_for(lambda socket=socket: socket.closed)
            assert [message["code"] for message in socket.messages] == ["not_played_yet"]

    daily_game(ben)

    for table in (game, again):
        with ben.connect(table) as socket:
            assert "you" not in socket.view
    assert ben.get(f"/api/replays/{game}/").status_code == 200


def test_analysts_get_a_day_only_once_it_is_over(server, played):
    ada, game, again, *_ = played
    ada.post(f"/api/games/{again}/leave/")
    old = daily_game(ada, daily.today() - 2 * DAY).game
    assert Game.objects.get(id=again).daily == daily.today()

    with connection.cursor() as cursor:
        for view in VIEWS:
            cursor.execute(f"SELECT FROM analytics.{view} WHERE game_id IN (%s, %s)", [game, again])
            assert not cursor.fetchall(), view
        cursor.execute("SELECT origin, fresh_deal FROM analytics.games WHERE game_id = %s", [old])
        assert cursor.fetchall() == [("daily", False)]
    assert Person(server, "Ben").get(f"/api/replays/{old}/file/").status_code == 200
