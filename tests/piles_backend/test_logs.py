import logging

import pytest

from piles_backend.server.logs import DiscreetFormatter

SECRET = "s3cret-s3cret_s3cret:s3cret"


def logged(message, **fields):
    return DiscreetFormatter().format(logging.makeLogRecord({"msg": message, **fields}))


@pytest.mark.parametrize(
    "message",
    [
        f"Internal Server Error: /account/link/{SECRET}/",
        f'"GET /games/?{SECRET} HTTP/1.1" 200',
        f"Cannot reach redis://:{SECRET}@cache:6379/0",
        f"Cannot reach postgresql://piles:{SECRET}@db/piles",
    ],
)
def test_secrets_are_hidden_in_messages_and_tracebacks(message):
    assert logged(message).endswith(message.replace(SECRET, "[hidden]"))
    assert SECRET not in logged("Failed", exc_info=(ValueError, ValueError(message), None))


def test_a_game_can_still_be_identified():
    path = "/api/games/0b0e7a52-53f5-4f6c-9d55-0d5a1f0c2f11/join/"
    assert logged(f"Internal Server Error: {path}").endswith(path)
