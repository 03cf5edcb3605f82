"""Plays one game of Piles! as a script. It needs `pip install websockets`.

python examples/bot.py http://localhost:8000            quick play, against scripts and bots
python examples/bot.py http://localhost:8000 GAME_ID    at a table of your own

It plays as a new guest, unless PILES_TOKEN holds an API token.
"""

import json
import os
import random
import sys
import time
from collections import Counter
from typing import Any
from urllib.request import Request, urlopen

from websockets.sync.client import ClientConnection, connect

PAUSE_SECONDS = 0.03  # The server allows 40 frames a second.


def post(url: str, headers: dict[str, str]) -> Any:
    with urlopen(Request(url, b"{}", {"Content-Type": "application/json", **headers})) as answer:
        return json.load(answer)


def merge(target: Any, patch: Any) -> Any:
    """Applies a JSON Merge Patch."""
    if not isinstance(patch, dict):
        return patch
    old = target if isinstance(target, dict) else {}
    return {k: merge(old.get(k), patch[k]) if k in patch else v for k, v in (old | patch).items()}


def garment(card: str) -> str:
    return card.partition(":")[0]


def choose(view: dict[str, Any], last: dict[str, Any]) -> dict[str, Any] | None:
    """The next action, if any. It makes the pile in its hand more alike, or tries another."""
    me = view["seats"][str(view["you"])]
    if view["phase"] == "lobby":
        return None if view.get("origin") or me["ready"] else {"type": "ready"}
    if view["phase"] != "playing":
        return None
    if not view.get("hand"):
        down = [pile for pile, cards in enumerate(me["piles"]) if not cards]
        return {"type": "pick_up", "pile": random.choice(down)} if down else {"type": "call"}

    hand = [card for card in view["hand"] if card]
    centre = [card for card in view["centre"] if card]
    held = Counter(map(garment, hand))
    best = max(centre, key=lambda card: (held[garment(card)], random.random()))
    worst = min(hand, key=lambda card: (held[garment(card)], random.random()))
    if len(hand) == 3:
        others = [card for card in centre if card != last.get("card")] or centre
        return {"type": "take", "card": max(others, key=lambda card: held[garment(card)])}
    if len(held) == 1:
        return {"type": "turn_up"}
    improves = held[garment(best)] >= held[garment(worst)] and garment(best) != garment(worst)
    # A swap that gains nothing still passes on a card that another pile may need.
    if last["type"] != "take" and (improves or random.random() < 0.5):
        return {"type": "discard", "card": worst}
    return {"type": "put_down"}


def play(socket: ClientConnection) -> dict[str, Any]:
    """Keeps one action under way at a time, and returns the view at the end."""
    view: dict[str, Any] = {}
    last, answered = {"type": "", "id": 0}, True
    while not view.get("result"):
        for message in json.loads(socket.recv()):
            if message["type"] == "snapshot":
                view, last, answered = message["view"], last | {"id": message["last_id"]}, True
            elif message["type"] == "event":
                view = merge(view, message["changes"])
                answered |= (message.get("seat"), message.get("id")) == (view["you"], last["id"])
            elif message["type"] == "ping":
                socket.send(json.dumps({"type": "pong", "n": message["n"]}))
        if view and answered and (action := choose(view, last)):
            time.sleep(PAUSE_SECONDS)
            last, answered = action | {"id": last["id"] + 1}, False
            socket.send(json.dumps(last))
    return view


def main(server: str, game: str = "") -> None:
    token = os.environ.get("PILES_TOKEN") or post(f"{server}/api/guests/", {})["token"]
    headers = {"Authorization": f"Token {token}"}
    if game:
        post(f"{server}/api/games/{game}/join/", headers)
    game = game or post(f"{server}/api/quick-play/", headers)["id"]
    print(f"Watch at {server}/games/{game}/", flush=True)
    with connect(f"ws{server[4:]}/ws/games/{game}/", additional_headers=headers) as socket:
        view = play(socket)
    print("I won." if view.get("winner") == view["you"] else "I did not win.")


if __name__ == "__main__":
    main(*sys.argv[1:])
