"""An installation as its operator and its guests meet it: by command, HTTP and socket alone."""

import json

from tests.support.client import Account
from tests.support.playing import SocketPlayer
from tests.support.servers import Server, run_piles


class Site:
    """A data folder with private servers, under one installation's `piles` command."""

    def __init__(self, command, folder):
        self._options = {
            "command": command,
            "PILES_DATA_DIR": folder,
            "DATABASE_URL": None,
            "REDIS_URL": None,
            "DJANGO_SETTINGS_MODULE": None,
        }

    def piles(self, *arguments):
        done = run_piles(*arguments, **self._options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def serve(self, stack, port=None):
        self.server = Server(port=port, **self._options)
        stack.callback(lambda: print(self.server.output))
        stack.callback(self.server.stop)
        return self.server.start()

    def export(self, file, *flags):
        self.piles("export", "--output", file, *flags)
        return [json.loads(line) for line in file.read_text().splitlines()]


class Guest(Account):
    """Has a token, and `browser`: the same guest with the session cookie alone."""

    def __init__(self, server, name):
        super().__init__(server, name, token="")
        made = self.post("/api/guests/", {"name": name})
        self.token = made.json()["token"]
        self.browser = Browser(server, made.cookies)


class Browser(Account):
    def __init__(self, server, cookies):
        super().__init__(server, token="")
        self._cookie = "; ".join(f"{name}={value}" for name, value in cookies.items())

    @property
    def headers(self):
        return {"Cookie": self._cookie, "Origin": self.server.url}


def answer(response):
    assert response.is_success, response.text
    return response.json()


def sit_down(stack, game, accounts):
    return [SocketPlayer(stack.enter_context(account.connect(game))) for account in accounts]
