from uuid import uuid4

import pytest

from games.accounts.actions import create_guest
from games.log.bulk import store_games
from tests.support.table import Table


def page_of(client, table):
    store_games([table.steps])
    return client.get(f"/games/{table.game}/", headers={"host": "localhost:8000"})


def test_an_invitation_uses_the_address_that_others_can_reach(database, client, settings):
    settings.INVITE_ORIGIN, settings.LOOPBACK_ONLY = "http://192.168.1.20:8000", False
    table = Table()
    page = page_of(client, table).text
    assert f'value="http://192.168.1.20:8000/games/{table.game}/"' in page
    assert "--host" not in page


def test_on_loopback_the_lobby_says_how_to_let_others_in(database, client, settings):
    settings.INVITE_ORIGIN, settings.LOOPBACK_ONLY = "", True
    table = Table()
    page = page_of(client, table).text
    assert f'value="http://localhost:8000/games/{table.game}/"' in page
    assert "--host" in page


@pytest.mark.parametrize("name", ["", "Ada"])
def test_a_player_is_asked_for_a_name_until_they_have_typed_one(database, client, name):
    client.force_login(create_guest(name)[0])
    for page in page_of(client, Table()), client.get("/"):
        assert ('name="name"' in page.text) == (not name)


def test_an_unknown_game_has_no_page(database, client):
    assert client.get(f"/games/{uuid4()}/").status_code == 404
