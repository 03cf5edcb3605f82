"""Every role against every route, and what must not be in any answer that a role gets.

The host, the player and one moderator ("sat") have seats. The suspended account has a seat and
both roles, and must get nothing for them. Pages get a session cookie, and the API a token.
"""

import re
import time
from collections import defaultdict
from urllib.parse import urlsplit
from uuid import uuid4

import httpx
import pytest
from django.urls import get_resolver, resolve
from websockets.exceptions import InvalidStatus

from games.accounts.actions import reinstate, set_role, suspend
from games.log.codes import code_of
from games.rules.rulesets import CURRENT
from tests.support.client import Socket, http
from tests.support.disputes import Person, dispute, false_deal_table, false_win, rule, stored
from tests.support.table import Table

ROLES = ("anonymous", "stranger", "player", "host", "moderator", "sat", "analyst", "suspended")

# {lobby}, {running} and {finished} are games. {case} is an open dispute, and {ruled} a ruled one.
ACCESS = """
#                                                   anon str  play host mod  sat  ana  susp
GET    /                                            200  200  200  200  200  200  200  200
GET    /privacy/                                    200  200  200  200  200  200  200  200
GET    /rules/                                      200  200  200  200  200  200  200  200
GET    /leaderboard/                                200  200  200  200  200  200  200  200
GET    /api/leaderboard/                            200  200  200  200  200  200  200  401
GET    /api/schema/                                 200  200  200  200  200  200  200  401
GET    /language/                                   302  302  302  302  302  302  302  302
GET    /favicon.ico                                 302  302  302  302  302  302  302  302
GET    /healthz                                     200  200  200  200  200  200  200  200
GET    /metrics                                     404  404  404  404  404  404  404  404
GET    /admin/                                      302  302  302  302  302  302  302  302
GET    /admin/password_change/                      302  200  200  200  200  200  200  302
GET    /admin/erase/?q=a                            302  302  302  302  302  302  302  302
POST   /admin/erase/1/                              302  302  302  302  302  302  302  302
GET    /admin/logout/                               405  405  405  405  405  405  405  405

POST   /api/guests/                                 201  409  409  409  409  409  409  403
GET    /api/me/                                     401  200  200  200  200  200  200  401
PATCH  /api/me/                                     401  200  200  200  200  200  200  401
POST   /api/me/nickname/                            401  200  200  200  200  200  200  401
GET    /api/me/games/                               401  200  200  200  200  200  200  401
GET    /profile/                                    302  200  200  200  200  200  200  302
GET    /account/                                    302  200  200  200  200  200  200  302
GET    /account/sign-in/                            200  200  200  200  200  200  200  200
GET    /account/sign-up/                            200  302  302  302  302  302  302  403
GET    /account/password/                           302  200  200  200  200  200  200  302
GET    /account/erase/                              302  200  200  200  200  200  200  302
GET    /account/sign-out/confirm/                   302  200  200  200  200  200  200  200
GET    /account/link/spent/                         410  410  410  410  410  410  410  410

#                                                   anon str  play host mod  sat  ana  susp
GET    /join/                                       200  200  200  200  200  200  200  200
GET    /join/{code}                                 302  302  302  302  302  302  302  302
GET    /api/codes/{code}/                           200  200  200  200  200  200  200  401
GET    /api/games/                                  200  200  200  200  200  200  200  401
POST   /api/games/                                  401  201  201  201  201  201  201  401
POST   /api/quick-play/                             401  200  200  200  200  200  200  401
GET    /games/{running}/                            200  200  200  200  200  200  200  200
GET    /games/{finished}/                           200  200  200  200  200  200  200  200
GET    /api/games/{running}/                        200  200  200  200  200  200  200  401
GET    /api/games/{finished}/                       200  200  200  200  200  200  200  401
GET    /api/games/{finished}/rating/                401  404  200  200  404  200  404  401
PATCH  /api/games/{lobby}/                          401  403  403  200  403  403  403  401
PATCH  /api/games/{running}/                        401  403  403  409  403  403  403  401
PATCH  /api/games/{finished}/                       401  403  403  409  403  403  403  401
POST   /api/games/{lobby}/join/                     401  200  200  200  200  200  200  401
POST   /api/games/{running}/join/                   401  409  200  200  409  200  409  401
POST   /api/games/{finished}/join/                  401  409  200  200  409  200  409  401
POST   /api/games/{running}/leave/                  401  403  204  204  403  204  403  401
POST   /api/games/{finished}/leave/                 401  403  204  204  403  204  403  401
POST   /api/games/{lobby}/bots/                     401  403  403  201  403  403  403  401
POST   /api/games/{running}/bots/                   401  403  403  409  403  403  403  401
POST   /api/games/{finished}/bots/                  401  403  403  409  403  403  403  401
DELETE /api/games/{lobby}/seats/4/                  401  403  403  204  403  403  403  401
DELETE /api/games/{running}/seats/4/                401  403  403  409  403  403  403  401
DELETE /api/games/{finished}/seats/4/               401  403  403  409  403  403  403  401
PUT    /api/games/{lobby}/seats/4/help/             401  403  403  204  403  403  403  401
PUT    /api/games/{running}/seats/4/help/           401  403  403  409  403  403  403  401
DELETE /api/games/{lobby}/removals/4/               401  403  403  204  403  403  403  401
POST   /api/games/{running}/rematch/                401  403  409  409  403  409  403  401
POST   /api/games/{finished}/rematch/               401  403  200  200  403  200  403  401

#                                                   anon str  play host mod  sat  ana  susp
GET    /api/games/{running}/events/                 403  403  403  403  403  403  403  401
GET    /api/games/{finished}/events/                200  200  200  200  200  200  200  401
GET    /replays/{running}/                          403  403  403  403  403  403  403  403
GET    /replays/{finished}/                         200  200  200  200  200  200  200  200
GET    /api/replays/{running}/                      403  403  403  403  403  403  403  401
GET    /api/replays/{finished}/                     200  200  200  200  200  200  200  401
GET    /api/replays/{running}/frames/?seq=1         403  403  403  403  403  403  403  401
GET    /api/replays/{finished}/frames/?seq=1        200  200  200  200  200  200  200  401
GET    /api/replays/{running}/timeline/             403  403  403  403  403  403  403  401
GET    /api/replays/{finished}/timeline/            200  200  200  200  200  200  200  401
GET    /api/replays/{running}/journey/?card={card}  403  403  403  403  403  403  403  401
GET    /api/replays/{finished}/journey/?card={card} 200  200  200  200  200  200  200  401
GET    /api/replays/{running}/file/                 403  403  403  403  403  403  403  401
GET    /api/replays/{finished}/file/                200  200  200  200  200  200  200  401
GET    /replays/{running}/review/                   403  403  403  403  403  403  403  403
GET    /replays/{finished}/review/                  200  200  200  200  200  200  200  200
GET    /api/replays/{running}/review/?seat=0        403  403  403  403  403  403  403  401
GET    /api/replays/{finished}/review/?seat=0       200  200  200  200  200  200  200  401
GET    /api/replays/{running}/race/                 403  403  403  403  403  403  403  401
GET    /api/replays/{finished}/race/                200  200  200  200  200  200  200  401

#                                                   anon str  play host mod  sat  ana  susp
GET    /replays/{running}/tries/                    403  403  403  403  403  403  403  403
GET    /replays/{finished}/tries/                   200  200  200  200  200  200  200  200
GET    /api/replays/{running}/tries/                401  403  403  403  403  403  403  401
GET    /api/replays/{finished}/tries/               401  200  200  200  200  200  200  401
POST   /api/replays/{running}/play/                 401  403  403  403  403  403  403  401
POST   /api/replays/{finished}/play/                401  201  201  201  201  201  201  401
POST   /api/replays/{running}/dare/                 401  403  403  403  403  403  403  401
POST   /api/replays/{finished}/dare/                401  403  201  201  403  201  403  401
GET    /dares/{dare}/                               200  200  200  200  200  200  200  200
POST   /api/dares/{dare}/play/                      401  201  201  201  201  201  201  401
GET    /daily/                                      200  200  200  200  200  200  200  200
GET    /api/daily/                                  200  200  200  200  200  200  200  401
POST   /api/daily/                                  401  200  200  200  200  200  200  401

#                                                   anon str  play host mod  sat  ana  susp
GET    /games/{running}/disputes/                   302  403  403  403  403  403  403  302
GET    /games/{finished}/disputes/                  302  403  200  200  200  200  403  302
GET    /api/games/{running}/disputes/               401  403  403  403  403  403  403  401
GET    /api/games/{finished}/disputes/              401  403  200  200  200  200  403  401
POST   /api/games/{running}/disputes/               401  403  409  409  403  409  403  401
POST   /api/games/{finished}/disputes/              401  403  201  201  403  201  403  401
GET    /disputes/                                   302  200  200  200  200  200  200  302
GET    /api/disputes/                               401  200  200  200  200  200  200  401
GET    /api/disputes/{ruled}/                       401  403  200  200  200  200  403  401
POST   /api/disputes/{ruled}/appeal/                401  403  201  201  403  201  403  401
POST   /api/disputes/{case}/claim/                  401  403  403  403  200  403  403  401
POST   /api/disputes/{case}/release/                401  403  403  403  200  403  403  401
POST   /api/disputes/{case}/ruling/                 401  403  403  403  201  403  403  401
GET    /moderation/?status=all                      302  403  403  403  200  200  403  302
GET    /moderation/next/                            302  403  403  403  302  302  403  302
GET    /moderation/{ruled}/                         302  403  403  403  200  403  403  302
GET    /moderation/{case}/moves/                    302  403  403  403  200  403  403  302
GET    /moderation/audit/                           302  403  403  403  200  200  403  302
GET    /api/moderation/audit/                       401  403  403  403  200  200  403  401
GET    /moderation/players/                         302  403  403  403  200  200  403  302
GET    /moderation/players/{rude}/                  302  403  403  403  200  200  403  302
POST   /api/moderation/players/{rude}/suspend/      401  403  403  403  200  200  403  401
POST   /api/moderation/players/{rude}/reinstate/    401  403  403  403  200  200  403  401
POST   /api/moderation/players/{rude}/reset-name/   401  403  403  403  200  200  403  401

# The host organises {party}, and those with seats are its members.
#                                                   anon str  play host mod  sat  ana  susp
GET    /parties/                                    200  200  200  200  200  200  200  200
GET    /parties/{party}/                            200  200  200  200  200  200  200  200
GET    /parties/{party}/screen/                     200  200  200  200  200  200  200  200
GET    /parties/{party}/results/                    200  200  200  200  200  200  200  200
GET    /parties/{party}/results.csv                 200  200  200  200  200  200  200  200
POST   /api/parties/                                401  201  201  201  201  201  201  401
GET    /api/parties/{party}/                        200  200  200  200  200  200  200  401
PATCH  /api/parties/{party}/                        401  403  403  200  403  403  403  401
DELETE /api/parties/{party}/members/1/              401  403  403  200  403  403  403  401
PUT    /api/parties/{party}/members/1/help/         401  403  403  200  403  403  403  401
PUT    /api/parties/{party}/members/1/              401  403  403  200  403  403  403  401
POST   /api/parties/{party}/rounds/                 401  403  403  200  403  403  403  401
POST   /api/parties/{party}/pause/                  401  403  403  200  403  403  403  401
POST   /api/parties/{party}/resume/                 401  403  403  200  403  403  403  401
POST   /api/parties/{party}/stop/                   401  403  403  200  403  403  403  401
POST   /api/parties/{party}/end/                    401  403  403  200  403  403  403  401
POST   /api/parties/{party}/join/                   401  409  200  409  409  200  409  401
POST   /api/moderation/games/{running}/void/        401  403  403  403  409  403  403  401
POST   /api/moderation/games/{finished}/void/       401  403  403  403  204  403  403  401

# {reported} has an open report from the finished game.
#                                                   anon str  play host mod  sat  ana  susp
POST   /api/games/{lobby}/reports/                  401  403  201  201  403  201  403  401
POST   /api/games/{running}/reports/                401  403  201  201  403  201  403  401
POST   /api/games/{finished}/reports/               401  403  201  201  403  201  403  401
GET    /api/moderation/reports/                     401  403  403  403  200  200  403  401
GET    /api/moderation/players/{reported}/reports/          401  403  403  403  200  200  403  401
POST   /api/moderation/players/{reported}/reports/claim/    401  403  403  403  200  404  403  401
POST   /api/moderation/players/{reported}/reports/release/  401  403  403  403  200  404  403  401
POST   /api/moderation/players/{reported}/reports/close/    401  403  403  403  200  404  403  401

# The queries are sent empty: 400 means that the door was open.
#                                                   anon str  play host mod  sat  ana  susp
GET    /analytics/                                  302  403  403  403  403  403  200  302
GET    /analytics/console/                          302  403  403  403  403  403  200  302
GET    /api/analytics/events/                       401  403  403  403  403  403  200  401
POST   /api/analytics/query/                        401  403  403  403  403  403  400  401
POST   /api/analytics/query/csv/                    401  403  403  403  403  403  400  401

# Last, because it ends the sessions.
POST   /account/sign-out/                           302  302  302  302  302  302  302  302
"""
ROWS = [line.split() for line in ACCESS.splitlines() if line and not line.startswith("#")]

NAME, WORDS, JUDGE = "Wilhelmina", "The words of a dispute", "Judge Perpetua"
CARD = re.compile(r"[a-z]+-[a-z]+:(red|blue|green|yellow)")
SEATED = {"player", "host", "sat"}
CSRF = "a" * 32


def now():
    return int(time.time() * 1000)


class World:
    def __init__(self, server):
        self.server = server
        self.people = {role: Person(server, f"The {role}") for role in ROLES[1:]}
        self.fifth, self.rude = Person(server, NAME), Person(server, "Rude")
        self.judge = Person(server, JUDGE, "moderator")
        self.cookies = {"anonymous": ""}
        for role, person in self.people.items():
            person.player.is_guest = False
            person.player.save()
            set_role(person.player, "moderator", held=role in ("moderator", "sat", "suspended"))
            set_role(person.player, "analyst", held=role in ("analyst", "suspended"))
            self.cookies[role] = person.client.cookies.output(attrs=[], header="", sep=";")
        suspend(self.people["suspended"].player)
        self.seats = [*map(self.people.get, ("host", "player", "sat", "suspended")), self.fifth]
        self.names = {"card": "tshirt-star:red", "rude": self.rude.pseudonym}
        self.names["reported"] = self.fifth.pseudonym
        self.new_running()
        self.new_finished()
        dare = self.people["player"].post(f"/api/replays/{self.names['finished']}/dare/")
        self.names["dare"] = dare.json()["id"]
        self.names["party"] = self.people["host"].post("/api/parties/").json()["id"]
        for member in self.people["player"], self.people["sat"], self.fifth:
            member.post(f"/api/parties/{self.names['party']}/join/")

    def prepare(self, path):
        """Nobody is really at these tables, so an old one would have a new host, or be over."""
        if "{lobby}" in path or "{code}" in path:
            self.new_lobby()
        elif "{running}" in path:
            self.new_running()

    def new_lobby(self):
        game = stored(Table([person.pseudonym for person in self.seats], at=now())).game
        self.names |= {"lobby": game, "code": code_of(game)}

    def new_running(self):
        table = false_deal_table(self.seats, at=now() - CURRENT.countdown)
        self.names["running"] = stored(table).game

    def new_finished(self):
        table = false_win(self.seats, ruleset=1)  # It can have an open case beside a ruled one.
        case, ruled = dispute(table, 4, WORDS), dispute(table, 4, WORDS, call=1)
        rule(table, ruled, self.judge, "void", reason=WORDS)
        self.names |= {"finished": stored(table).game, "case": case, "ruled": ruled}
        self.call = table.state.calls[0].seq

    def ask(self, role, method, path):
        headers = {"Cookie": f"csrftoken={CSRF};{self.cookies[role]}", "X-CSRFToken": CSRF}
        if path.startswith("/api/") and role != "anonymous":
            headers |= self.people[role].headers
        body = {
            "guests": {"name": "Guest"},
            "bots": {"level": "easy"},
            "play": {"seat": 0},
            "disputes": {"call": self.call, "reason": WORDS},
            "reports": {"seat": 4, "reason": "name"},
            "close": {"outcome": "dismiss", "reason": "So."},
            "void": {"reason": "So."},
            "ruling": {"decision": "void", "reason": WORDS},
            **{act: {"reason": "So."} for act in ("appeal", "suspend", "reinstate", "reset-name")},
        }.get(path.split("/")[-2], {})
        url = self.server.url + path.format(**self.names)
        json = None if method == "GET" else body
        answer = http.send(httpx.Request(method, url, headers=headers, json=json))
        if answer.is_success and re.search("appeal|ruling|claim", path):
            self.new_finished()
        return answer

    def leaks(self, role, path, text):
        live = "{running}" in path or "{lobby}" in path
        if live and CARD.search(text):
            yield "a card of a running game"
        if not live and NAME in text and role not in {*SEATED, "moderator"}:
            yield "a name from a finished game"
        if WORDS in text and role not in {*SEATED, "moderator"}:
            yield "the words of a dispute"
        if JUDGE in text and role != "moderator" and "audit" not in path:
            yield "who ruled"
        if role == "sat" and "moderation" in path and self.names["ruled"] in text:
            yield "a case from their own game"
        if "analytics" in path and self.names["running"] in text:
            yield "a running game"


def test_every_role_against_every_route(empty_database, start_server):
    world, wrong = World(start_server()), []
    for method, path, *statuses in ROWS:
        world.prepare(path)
        for role, status in zip(ROLES, statuses, strict=True):
            answer = world.ask(role, method, path)
            found = [f"leaks {what}" for what in world.leaks(role, path, answer.text)]
            if answer.status_code != int(status):
                found.append(f"answers {answer.status_code}, not {status}")
            wrong += [f"{method} {path} for {role}: {what}" for what in found]
    assert not wrong, "\n".join(wrong)


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if route == "admin/":
            yield route, "GET"
        elif hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        elif view := getattr(pattern.callback, "cls", None):
            methods = set(view().allowed_methods) - {"HEAD", "OPTIONS"}
            yield from ((route, method) for method in methods)
        else:
            yield route, None


def test_no_route_is_missing_from_the_table():
    listed = set()
    for method, path, *_ in ROWS:
        route = resolve(urlsplit(path.format_map(defaultdict(uuid4))).path).route
        listed |= {(route, method), (route, None)}
    assert set(routes(get_resolver().url_patterns)) - listed == set()


def test_a_socket_shows_no_role_more_than_its_seat(server):
    world = World(server)
    game = world.names["running"]
    for role in ROLES[:-1]:
        headers = world.people[role].headers if role in world.people else None
        with Socket(server, game, headers) as socket:
            view = socket.view
        assert ("you" in view) == (role in SEATED), role
        assert len(CARD.findall(str(view))) == len(view["centre"]) == 4, role

    suspended = world.people["suspended"]
    with pytest.raises(InvalidStatus, match="403"):
        suspended.connect(game)
    reinstate(suspended.player)
    with suspended.connect(game) as socket:
        assert socket.view["you"] == 3
