"""A client's frames, and the server's messages that are not about an event."""

import msgspec

from ..rules.actions import AnyAction
from .sentences import SENTENCES, gettext_noop


class Pong(msgspec.Struct, tag_field="type", tag="pong"):
    n: int


class Malformed(Exception):
    pass


ERRORS = {
    "spectator": gettext_noop("You are watching this game, so you cannot play in it."),
    "game_over": SENTENCES["game_over"],
    "no_such_game": SENTENCES["no_such_game"],
    "people_only": SENTENCES["people_only"],
    "not_played_yet": SENTENCES["not_played_yet"],
    "removed_from_party": gettext_noop("The organiser has removed you from this party."),
    "too_fast": gettext_noop("You are sending too fast."),
    "too_many_sockets": gettext_noop("Too many windows are open from your network."),
    "replaced": gettext_noop("This table is now open in another window."),
    "signed_out": gettext_noop("You have been signed out."),
    "suspended": gettext_noop("A moderator has suspended this account, so it can't play just now."),
    "game_damaged": gettext_noop("This game's log is damaged, so the game has been set aside."),
    "reconnect": gettext_noop("The connection must be made again."),
}

encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(AnyAction | Pong).decode


def parse(frame: bytes) -> AnyAction | Pong:
    try:
        parsed: AnyAction | Pong = _decode(frame)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Malformed(str(error)) from error
    if type(parsed) is not Pong and not parsed.id:  # type: ignore[union-attr]
        raise Malformed("Every action needs an `id` of 1 or more")
    return parsed


def error(code: str, message: str = "") -> bytes:
    frame = {"type": "error", "code": code, "message": message or ERRORS[code]}
    if code == "suspended":  # Clients know `signed_out` as final, and need learn no second code.
        frame |= {"code": "signed_out", "reason": code}
    return encode(frame)


def waiting(is_waiting: bool) -> bytes:
    return encode({"type": "waiting", "waiting": is_waiting})
