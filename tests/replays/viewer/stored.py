"""Putting games in the log, asking for their replays, and damaging them."""

import json

from django.db import connection, transaction
from rest_framework.test import APIClient

from games.log.bulk import store_games
from replays.viewer import game_file


def store(game):
    store_games([game.steps])
    return game.head.game


def get(game, route="", player=None, **query):
    client = APIClient()
    client.force_authenticate(player)
    return client.get(f"/api/replays/{game}/{route and f'{route}/'}", query)


def fetch(game, route="", player=None, **query):
    answer = get(game, route, player, **query)
    assert answer.status_code == 200, answer.content
    return answer.json()


def file_of(game):
    return game_file.write(game.head, [step.record for step in game.steps])


def document_of(game):
    return json.loads(file_of(game))


def tamper(statement, *parameters):
    """Damages the log of an `empty_database`, as only the table's owner could."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("ALTER TABLE games_event DISABLE TRIGGER append_only")
        cursor.execute(statement, parameters)
        assert cursor.rowcount > 0
        cursor.execute("ALTER TABLE games_event ENABLE ALWAYS TRIGGER append_only")
