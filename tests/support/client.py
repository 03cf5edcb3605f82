"""A script's view of a running server: accounts over HTTP, and sockets that keep their view."""

import json
import threading
from contextlib import suppress

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30

http = httpx.Client(trust_env=False, timeout=PATIENCE, verify=False)


def merge_patch(target, patch):
    """RFC 7386."""
    if not isinstance(patch, dict):
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = merge_patch(merged.get(key), value)
    return merged


class Account:
    """A new guest, or with `token` an existing account."""

    def __init__(self, server, name="Ada", token=None):
        self.server, self.name, self.token = server, name, token
        if token is None:
            made = self.post("/api/guests/", {"name": name})
            assert made.status_code == 201, made.text
            self.token = made.json()["token"]

    @property
    def headers(self):
        return {"Authorization": f"Token {self.token}"} if self.token else {}

    def request(self, method, path, body=None, server=None, headers=None):
        url = path if path.startswith("http") else (server or self.server).url + path
        headers = self.headers | (headers or {})
        return http.send(httpx.Request(method, url, json=body, headers=headers))

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.request("POST", path, body, **options)

    def patch(self, path, body, **options):
        return self.request("PATCH", path, body, **options)

    def delete(self, path, **options):
        return self.request("DELETE", path, **options)

    def create_game(self, **options):
        made = self.post("/api/games/", options)
        assert made.status_code == 201, made.text
        return made.json()["id"]

    def join(self, game):
        joined = self.post(f"/api/games/{game}/join/")
        assert joined.status_code == 200, joined.text
        return joined.json()["seat"]

    def connect(self, game, server=None, **options):
        return Socket(server or self.server, game, self.headers, **options)


class Browser(Account):
    """A new guest who uses their session cookie, as a person does."""

    def __init__(self, server):
        self.server, self.token, self._session = server, None, ""
        made = self.post("/api/guests/", {})
        assert made.status_code == 201, made.text
        self.name, self.token = made.json()["name"], made.json()["token"]
        self._session = made.cookies["sessionid"]

    @property
    def headers(self):
        csrf = "x" * 32
        return {"Cookie": f"sessionid={self._session}; csrftoken={csrf}", "X-CSRFToken": csrf}


class Socket:
    """Reads on a thread of its own. Returns once it has its first message."""

    def __init__(self, server, game, headers=None, pongs=True, kind="games"):
        self.game = game
        self.view, self.seq, self.last_id = None, 0, 0
        self.messages = []
        self.closed = False
        self._pongs = pongs
        self._changed = threading.Condition()
        self.raw = connect(
            f"{server.ws_url}/ws/{kind}/{game}/",
            additional_headers=headers,
            proxy=None,
            legacy=True,
            ping_interval=None,
            open_timeout=PATIENCE,
        )
        threading.Thread(target=self._read, daemon=True).start()
        self.wait_for(lambda: self.messages)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        self.raw.close()

    def send(self, type, **fields):
        """Sends an action without waiting, and returns its id."""
        frame = {"id": self.last_id + 1, "type": type, **fields}
        self.last_id = max(self.last_id, frame["id"])
        self.raw.send(json.dumps(frame))
        return frame["id"]

    def act(self, type, **fields):
        """Sends an action, and returns the event that answers it."""
        return self.answer(self.send(type, **fields))

    def answer(self, id):
        return self.wait_for_message(id=id, seat=self.view["you"])

    def find(self, **fields):
        return [m for m in self.messages if all(m.get(k) == v for k, v in fields.items())]

    def wait_for_message(self, **fields):
        return self.wait_for(lambda: self.find(**fields))[-1]

    def wait_for_phase(self, phase):
        self.wait_for(lambda: self.view["phase"] == phase)

    def wait_for(self, predicate, timeout=PATIENCE):
        """Returns the first true result of `predicate()`, which is tried after each frame."""
        with self._changed:
            self._changed.wait_for(lambda: self.closed or predicate(), timeout)
            result = predicate()
        assert result, f"closed: {self.closed}; last messages: {self.messages[-4:]}"
        return result

    def _read(self):
        with suppress(ConnectionClosed):
            for frame in self.raw:
                with self._changed:
                    for message in json.loads(frame):
                        self._take(message)
                    self._changed.notify_all()
        with self._changed:
            self.closed = True
            self._changed.notify_all()

    def _take(self, message):
        self.messages.append(message)
        if message["type"] == "snapshot":
            self.view, self.seq = message["view"], message["seq"]
            self.last_id = max(self.last_id, message["last_id"])
        elif message["type"] == "event":
            self.view, self.seq = merge_patch(self.view, message["changes"]), message["seq"]
        elif message["type"] == "ping" and self._pongs:
            with suppress(ConnectionClosed):
                self.raw.send(json.dumps({"type": "pong", "n": message["n"]}))


def seat_players(server, players=2, **options):
    """A lobby of new guests: its id, and their accounts by seat."""
    accounts = [Account(server, f"Guest {seat}") for seat in range(players)]
    game = accounts[0].create_game(**options)
    for account in accounts[1:]:
        account.join(game)
    return game, accounts


def start_game(server, players=2, servers=None, **options):
    """A game in play: its id, its accounts and their sockets, spread over `servers` if given."""
    game, accounts = seat_players(server, players, **options)
    servers = servers or [server]
    sockets = [each.connect(game, servers[n % len(servers)]) for n, each in enumerate(accounts)]
    for socket in sockets:
        socket.send("ready")
    for socket in sockets:
        socket.wait_for_phase("playing")
    return game, accounts, sockets
