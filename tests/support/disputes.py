"""Finished games that are worth disputing, and the people who dispute and judge them."""

from uuid import uuid4

from django.test import Client
from msgspec.structs import replace

from games.accounts.actions import create_guest, set_role
from games.log.bulk import store_games
from games.rules import commands as c
from replays.moderation.reasons import keep
from tests.support.client import Account
from tests.support.table import Table, card, sorted_deal


class Person(Account):
    """An account that can use a server's API, or with `client` its pages within this process."""

    def __init__(self, server, name, role=None):
        self.player, token = create_guest(name)
        self.pseudonym = self.player.pseudonym
        if role:
            set_role(self.player, role)
        super().__init__(server, name, token.key)

    @property
    def client(self):
        client = Client(SERVER_NAME="localhost")
        client.force_login(self.player)
        return client


def people(server, *names, role=None):
    return [Person(server, name, role) for name in names]


def false_deal_table(players, **options):
    """In play. Seat 0's first two piles are mixed, and every other pile is a set."""
    if not isinstance(players, int):
        players = [person.pseudonym for person in players]
    dealer = sorted_deal((card(0, 3), card(1, 3)))
    return Table(players, dealer, verification="players", **options).start()


def false_win(players=2, **options):
    """Seat 0's false call stands, and seat 1's true one, 120 ms behind it, is too late."""
    table = false_deal_table(players, **options)
    return finish_falsely(table)


def finish_falsely(table):
    table.turn_up(1).call(0)
    table.wait(120)
    table.act(1, "call")
    table.wait(700)
    for seat in range(1, len(table.players)):
        table.act(seat, "confirm")
    return table


def act_over_link(table, seat, type, rtt_ms, hold_ms=0, **fields):
    return table.do(replace(table.play(seat, type, **fields), rtt_ms=rtt_ms, hold_ms=hold_ms))


def dispute(table, seat=1, reason="Two piles were mixed.", call=0):
    """Adds a dispute to a game that is not yet stored, and returns its id."""
    id = str(uuid4())
    table.do(c.OpenDispute(id, seat, table.state.calls[call].seq, keep(table.game, reason)))
    return id


def rule(table, id, moderator, decision, winner=None, reason="I have looked."):
    table.do(c.RuleOnDispute(id, moderator.pseudonym, decision, winner, keep(table.game, reason)))


def stored(table):
    store_games([table.steps])
    return table


def sign_in(page, server, person):
    """Gives a browser's page the person's session."""
    cookies = [
        {"name": name, "value": morsel.value, "url": server.url}
        for name, morsel in person.client.cookies.items()
    ]
    page.context.add_cookies(cookies)
    return page
