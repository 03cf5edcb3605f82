"""Nothing that a player types reaches a stranger, by any route or socket."""

from importlib import import_module
from itertools import product
from uuid import UUID, uuid4

import pytest
from django.db import connection

from games.accounts import actions
from games.log.models import Game
from games.rules import commands as c
from games.rules.options import Options, Origin
from tests.support.client import Socket
from tests.support.disputes import Person, dispute, finish_falsely, rule, stored
from tests.support.table import Table, card, sorted_deal
from tests.test_access import ROWS, World, now

KINDS = "public, ruleset 1", "once public", "quick play"
TYPED = "qx7typed"
"""In the name, the username and the dispute of those whom the stranger must not learn about."""


def typist(server, role=None):
    person = Person(server, f"{TYPED} {role}", role)
    person.player.username, person.player.is_guest = f"{TYPED}-{uuid4().hex}", False
    person.player.save()
    return person


def names(view):
    return [seat["name"] for seat in view["seats"].values()]


def nicknames(*people):
    return [person.player.nickname for person in people]


def nicknamed(*people):
    """Their nicknames are made to differ, since namesakes would be numbered."""
    for number, person in enumerate(people):
        person.player.nickname = f"Brave {['Otter', 'Wren', 'Lynx', 'Swan'][number]}"
        person.player.save()
    return people


def lobby(kind, players, at=None):
    dealer, options = sorted_deal((card(0, 3), card(1, 3))), {"verification": "players"}
    players = [person.pseudonym for person in players]
    if kind == "quick play":
        table = Table(players, dealer, at, origin=Origin("quick_play"), **options)
        for seat in range(len(players)):
            table.connect(seat)
        return table
    if kind == "public, ruleset 1":
        return Table(players, dealer, at, ruleset=1, public=True, **options)
    table = Table(players, dealer, at, **options)
    for public in True, False:
        table.do(c.SetOptions(players[0], Options(public=public, **options)))
    return table


class StrangersWorld(World):
    """Two typists share their tables with the player. The analyst has no seat."""

    def __init__(self, server, kind):
        self.kind, self.host, self.other = kind, *nicknamed(typist(server), typist(server))
        super().__init__(server)
        self.names["rude"] = self.host.pseudonym
        dare = self.host.post(f"/api/replays/{self.names['finished']}/dare/")
        self.names["dare"] = dare.json()["id"]

    @property
    def sitters(self):
        return [self.host, self.people["player"], self.other]

    def new_lobby(self):
        table = lobby("public, ruleset 1", self.sitters, now())
        super().new_lobby()
        self.names["lobby"] = stored(table).game

    def new_running(self):
        self.names["running"] = stored(lobby(self.kind, self.sitters, now() - 5000).start()).game

    def new_finished(self):
        table = finish_falsely(lobby(self.kind, self.sitters).start())
        ruled = dispute(table, 2, TYPED)
        rule(table, ruled, typist(self.server, "moderator"), "award", 2)
        self.names |= {"finished": stored(table).game, "case": ruled, "ruled": ruled}
        self.call = table.state.calls[0].seq


@pytest.mark.parametrize("kind", KINDS)
def test_no_route_or_socket_gives_a_stranger_anything_typed(server, kind):
    world, leaks, named = StrangersWorld(server, kind), [], set()
    world.new_lobby()
    paths = [path for method, path, *_ in ROWS if method == "GET"]
    with world.host.connect(world.names["lobby"]):  # Only then is the table listed.
        for path, role in product(paths, ("anonymous", "analyst", "player")):
            text = world.ask(role, "GET", path).text
            leaks += [f"{path} for {role}"] * (TYPED in text.lower())
            named |= {path} if "Brave " in text else set()
    for game in "lobby", "running", "finished":
        for headers in None, world.people["player"].headers:
            with Socket(server, world.names[game], headers) as socket:
                assert names(socket.view)[0] == "Brave Otter"
            leaks += [f"the socket of {game}"] * (TYPED in str(socket.messages))
    assert not leaks
    assert named >= {
        *("/", "/profile/", "/api/me/games/", "/api/games/", "/api/games/{finished}/"),
        *("/api/replays/{finished}/timeline/", "/games/{finished}/disputes/"),
    }

    finished = world.names["finished"]
    start = world.ask("player", "GET", "/api/replays/{finished}/frames/?seq=2").text
    assert "Brave Otter" in start, "also before the table turned public"
    assert TYPED in world.ask("moderator", "GET", "/api/replays/{finished}/").text

    rematch = world.host.post(f"/api/games/{finished}/rematch/").json()["id"]
    with Socket(server, rematch) as socket:
        assert names(socket.view) == ["Brave Otter"]


def test_a_table_that_turns_public_changes_over_at_once_and_for_good(server):
    host, friend, removed = nicknamed(*(typist(server) for _ in range(3)))
    game = host.create_game()
    friend.join(game)
    host.delete(f"/api/games/{game}/seats/{removed.join(game)}/")
    with host.connect(game) as own, Socket(server, game) as watching:
        assert TYPED in names(watching.view)[1]
        assert TYPED in own.view["removed"][0]["name"]
        for public in True, False:
            host.patch(f"/api/games/{game}/", {"public": public})
            for socket in own, watching:
                socket.wait_for(lambda s=socket, p=public: s.view["options"]["public"] == p)
                assert names(socket.view) == nicknames(host, friend)
                assert TYPED not in str(socket.view)

        spun = friend.post("/api/me/nickname/").json()["nickname"]
        watching.wait_for(lambda: names(watching.view)[1].startswith(spun))
        actions.erase(friend.player)
        watching.wait_for(lambda: spun not in names(watching.view)[1:])


def test_a_party_s_table_gives_typed_names_only_to_its_seats(server):
    ada, bo = nicknamed(typist(server), typist(server))
    table = Table([ada.pseudonym, bo.pseudonym], at=now(), origin=Origin("party"))
    game = stored(table).game
    with ada.connect(game) as seated, Socket(server, game) as watching:
        assert TYPED in names(seated.view)[1]
        assert names(watching.view) == nicknames(ada, bo)


def test_the_upgrade_finds_the_stored_games_that_were_ever_public(empty_database):
    pair = [Person(None, "Ada"), Person(None, "Bo")]
    exposed = {UUID(stored(lobby(kind, pair)).game) for kind in KINDS}
    stored(Table())
    Game.objects.update(among_strangers=True)  # As the new column begins.
    with connection.cursor() as cursor:
        cursor.execute(import_module("games.migrations.0011_among_strangers").NEVER_PUBLIC)
    assert set(Game.objects.filter(among_strangers=True).values_list("id", flat=True)) == exposed
