import psycopg
import pytest
from psycopg.rows import dict_row
from psycopg.types.string import TextLoader

from games.log import sql
from games.log.bulk import store_games
from replays.analytics import logins
from replays.moderation.models import Report
from tests.games.parties.guests import party_around
from tests.support.disputes import Person, dispute, rule

from .scenes import bot_games, changed_hands, finished_race, race


class World:
    """Finished games of every sort, and one in play."""

    def __init__(self):
        self.overruled, self.lobby, self.live = finished_race(), changed_hands(), race()
        self.moderator = Person(None, "Mo", "moderator")
        self.dispute = dispute(self.overruled, reason="=SECRET() words")
        rule(self.overruled, self.dispute, self.moderator, "award", winner=1)
        self.bots = bot_games(3)
        self.finished = [self.overruled.steps, self.lobby.steps, *self.bots]
        self.ids = sorted(steps[0].game for steps in self.finished)
        party_around(self.overruled)
        store_games([*self.finished, self.live.steps])
        for table in (self.overruled, self.live):
            Report.objects.create(
                game_id=table.game, seat=0, player=table.players[0], reason="name"
            )


@pytest.fixture(scope="module")
def world(database):
    return World()


@pytest.fixture
def analyst_db(database):
    """A connection under the analysts' login, to the current database."""
    login = logins.analyst_login()
    logins.provide(logins.owner_connection(), login)
    with psycopg.connect(login.url(), autocommit=True, row_factory=dict_row) as connection:
        connection.adapters.register_loader("uuid", TextLoader)
        yield connection


@pytest.fixture
def analyst(database):
    """A client of this process's views, signed in as an analyst."""
    return Person(None, "Ana", "analyst").client


@pytest.fixture
def commit():
    """Commits a table's new steps as live play does: `commit(table, stored_so_far)`."""

    def commit(table, stored, connection=None):
        statement = sql.commit([(table.steps[stored - 1], table.steps[stored:])])
        (connection or logins.owner_connection()).execute(*statement)

    return commit
