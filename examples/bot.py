"""Plays one game of Piles! as a script: `python bot.py http://localhost:8000 [GAME_ID]`."""

import json
import os
import random
import sys
import time
from collections import Counter
from typing import Any
from urllib.request import Request, urlopen

from websockets.sync.client import ClientConnection, connect


def post(url: str, headers: dict[str, str]) -> Any:
    with urlopen(Request(url, b"{}", {"Content-Type": "application/json", **headers})) as answer:
        return json.load(answer)


def merge(target: Any, patch: Any) -> Any:
    """Applies a JSON Merge Patch."""
    if not isinstance(patch, dict):
        return patch
    old = target if isinstance(target, dict) else {}
    return old | {key: merge(old.get(key), value) for key, value in patch.items()}


def aim_of(place: int, known: dict[int, list[str]], centre: list[str]) -> str:
    """The garment to collect in a pile. The most plentiful get a pile each."""
    seen = Counter(card.split(":")[0] for cards in (centre, *known.values()) for card in cards)
    aims: dict[int, str] = {}
    for garment, _ in sorted(seen.items(), key=lambda each: (-each[1], each[0]))[: len(known)]:
        counts = {n: sum(card.startswith(f"{garment}:") for card in known[n]) for n in known}
        aims[max(counts.keys() - aims.keys(), key=counts.__getitem__)] = f"{garment}:"
    return aims.get(place, "nothing")


def choose(view: dict[str, Any], known: dict[int, list[str]], last: str) -> dict[str, Any] | None:
    """The next action, if any. `known` remembers the piles that it has seen."""
    me = view["seats"][str(view["you"])]
    if view["phase"] != "playing":
        awaited = view["phase"] == "lobby" and not (view.get("origin") or me["ready"])
        return {"type": "ready"} if awaited else None
    if not view.get("hand"):
        down = [pile for pile, cards in enumerate(me["piles"]) if not cards]
        return {"type": "pick_up", "pile": random.choice(down)} if down else {"type": "call"}

    hand = known[me["holding"]] = [card for card in view["hand"] if card]
    centre = [card for card in view["centre"] if card]
    aim = aim_of(me["holding"], known, centre)
    wanted = [card for card in centre if card.startswith(aim)]
    if len(hand) == 3:
        return {"type": "take", "card": random.choice(wanted or centre)}
    if len({card.split(":")[0] for card in hand}) == 1:
        return {"type": "turn_up"}
    if wanted or last != "take":  # Any swap may pass on a card that another pile needs.
        spare = [card for card in hand if not card.startswith(aim)]
        return {"type": "discard", "card": random.choice(spare)}
    return {"type": "put_down"}


def play(socket: ClientConnection) -> dict[str, Any]:
    """Keeps one action under way at a time, and returns the view at the end."""
    view: dict[str, Any] = {}
    known: dict[int, list[str]] = {}
    last: dict[str, Any] = {"type": ""}
    answered = False
    while not view.get("result"):
        for message in json.loads(socket.recv()):
            if message["type"] == "snapshot":
                view, last, answered = message["view"], last | {"id": message["last_id"]}, True
            elif message["type"] == "event":
                view = merge(view, message["changes"])
                answered |= (message.get("seat"), message.get("id")) == (view["you"], last["id"])
            elif message["type"] == "ping":
                socket.send(json.dumps({"type": "pong", "n": message["n"]}))
        if answered and (action := choose(view, known, last["type"])):
            time.sleep(0.03)  # The server allows 40 frames a second.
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
