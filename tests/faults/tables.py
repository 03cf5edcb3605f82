"""Games in progress, and the promises that must hold for them whatever has happened."""

import secrets
import time

from rest_framework.authtoken.models import Token

from games.accounts.models import Player as Person
from games.log import audit, history
from games.log.bulk import store_games
from games.protocol import messages
from games.protocol.naming import Roster, names_for
from games.protocol.views import view
from games.rules import events as e
from games.rules.rulesets import CURRENT
from tests.faults.players import Player, resting, swapping
from tests.support.client import merge_patch
from tests.support.servers import wait_until
from tests.support.table import Table

NAME = "Ada"


def now():
    return int(time.time() * 1000)


def make_accounts(count):
    """Their tokens, by pseudonym."""
    people = [Person(username=secrets.token_hex(8), name=NAME) for _ in range(count)]
    tokens = [
        Token(user=each, key=Token.generate_key()) for each in Person.objects.bulk_create(people)
    ]
    return {token.user.pseudonym: token.key for token in Token.objects.bulk_create(tokens)}


def store_game(seats=2, prepare=Table.start, ago=CURRENT.countdown, **options):
    """A game that began `ago`, which `prepare` brings up to now: its id and its tokens."""
    tokens = make_accounts(seats)
    table = Table(tokens, at=now() - ago, **options)
    prepare(table)
    store_games([table.steps])
    return table.game, list(tokens.values())


class Tables:
    """Every table has players on each of the servers."""

    def __init__(self, crowd, servers):
        self._crowd, self._servers = crowd, servers
        self.players, self.spectators = [], []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for client in self.clients:
            self._crowd.remove(client)

    @property
    def clients(self):
        return self.players + self.spectators

    def open(self, seats=3, habit=swapping, pause=0.2, watched=True, **options):
        """Returns its players."""
        game, tokens = store_game(seats, **options)
        players = [
            self._crowd.add(Player(game, token, self._route(seat), habit, pause))
            for seat, token in enumerate(tokens)
        ]
        self.players += players
        if watched:
            self.spectators.append(self._crowd.add(Player(game, None, self._route(1))))
        return players

    def wait_for_play(self):
        """Until each player who is playing has had a new action answered."""
        wait_until(lambda: all(player.visits for player in self.players))
        sent = {each: each.last_sent for each in self.players if each.habit is not resting}
        wait_until(lambda: all(player.last_id > count for player, count in sent.items()))

    def press_while_away(self):
        """Once every player has lost their socket, gives each an action to send on their return."""
        wait_until(lambda: not any(player.server for player in self.players))
        for player in self.players:
            player.sent.append({"id": player.last_sent + 1, "type": "pick_up", "pile": 0})

    def wait_for_quiet(self):
        wait_until(lambda: all(client.is_settled or client.has_given_up for client in self.clients))

    def check_all_told_is_logged(self):
        """The log is read last, so this may be asked at any moment."""
        heard, logs = self._visits(), self._logs()
        for client, visits in heard.items():
            told = [message for visit in visits for message in visit.events]
            logged = {_facts(step) for step in logs[client.game]}
            assert not {_facts_told(message) for message in told} - logged, "told, but not logged"

    def check(self):
        """Stops play, lets everyone catch up, and holds all that they were told against the log."""
        for player in self.players:
            player.habit = resting
        self.wait_for_quiet()
        for game, steps in self._logs().items():
            for client in self._at(game):
                due = max(s.record.seq for s in steps if _is_for(s, client.view.get("you")))
                wait_until(lambda: client.visits[-1].seq >= due)  # noqa: B023
        self.wait_for_quiet()

        visits = self._visits()
        for game, steps in self._logs().items():
            audit.verify(game, [step.record for step in steps])
            for client in self._at(game):
                assert set(client.errors) <= {"reconnect"}, client.errors
                _check_actions(client, steps)
                for visit in visits[client]:
                    _check_visit(visit, steps)

    def _route(self, seat):
        first = seat % len(self._servers)
        return self._servers[first:] + self._servers[:first]

    def _at(self, game):
        return [client for client in self.clients if client.game == game]

    def _visits(self):
        return self._crowd.soon(
            lambda: {client: [each.copy() for each in client.visits] for client in self.clients}
        )

    def _logs(self):
        return {game: list(history.steps(game)) for game in {each.game for each in self.clients}}


def _check_actions(client, steps):
    """Each was applied once, in the order sent."""
    seat = client.view.get("you")
    moves = [step.event for step in steps if isinstance(step.event, e.Move)]
    ids = [move.id for move in moves if move.seat == seat and move.id > client.first_id]
    assert ids == [action["id"] for action in client.sent]


def _check_visit(visit, steps):
    """The socket heard each of its events once and in order, and ended with the true view."""
    seat = visit.view.get("you")
    meant = [_facts(step) for step in steps[visit.first_seq : visit.seq] if _is_for(step, seat)]
    assert [_facts_told(message) for message in visit.events] == meant
    state = steps[visit.seq - 1].state
    first = steps[visit.first_seq - 1].state
    names = names_for(first, seat, Roster({each.player: NAME for each in state.people()}))
    assert merge_patch({}, visit.view) == merge_patch({}, view(state, seat, names))


def _is_for(step, seat):
    return messages.is_told(step.event, seat)


def _facts(step):
    record = step.record
    return record.seq, record.kind, record.seat, getattr(step.event, "id", None) or None


def _facts_told(message):
    return message["seq"], message["kind"], message["seat"], message.get("id")
