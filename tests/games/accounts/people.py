"""Players, their browsers and their finished games."""

import re
import secrets

from django.conf import settings
from django.test import Client

from games.accounts import actions
from games.log.bulk import store_games
from tests.support.table import Table

PASSWORD = "three odd socks"


class Visitor(Client):
    """Keeps cookies, is held to CSRF checks, and has an address of its own."""

    def __init__(self, address=None):
        address = address or "10." + ".".join(map(str, secrets.token_bytes(3)))
        super().__init__(enforce_csrf_checks=True, REMOTE_ADDR=address)

    def submit(self, path, **fields):
        self.get("/rules/")
        token = self.cookies[settings.CSRF_COOKIE_NAME].value
        return self.post(path, {"csrfmiddlewaretoken": token, **fields})

    def become_guest(self, name="Ada"):
        return self.post("/api/guests/", {"name": name}, "application/json")

    def sign_in(self, username, password=PASSWORD, path="/account/sign-in/"):
        return self.submit(path, username=username, password=password)

    def sign_up(self, username, password=PASSWORD, **fields):
        fields = {"name": "Ada", "again": password} | fields
        return self.submit("/account/sign-up/", username=username, password=password, **fields)

    @property
    def me(self):
        answer = self.get("/api/me/")
        return answer.json() if answer.status_code == 200 else None


def form_of(page):
    """The hidden fields that a browser would post from a page."""
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text))


def new_username():
    return f"user-{secrets.token_hex(5)}"


def account(name="Ada"):
    return actions.create_account(name, new_username(), PASSWORD)


def guest(name="Ada"):
    return actions.create_guest(name)[0]


def signed_in(player):
    visitor = Visitor()
    visitor.force_login(player)
    return visitor


def table_of(*players, **options):
    return Table([player.pseudonym for player in players], **options)


def win(winner, *others, ms=5000, **options):
    """Stores a game that its first player wins after `ms` of play."""
    table = table_of(winner, *others, **options).start()
    table.wait(ms)
    table.call(0)
    store_games([table.steps])
    return table
