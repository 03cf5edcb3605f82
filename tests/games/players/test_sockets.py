"""What happens to an account reaches its open sockets."""

import pytest

from games.players import actions
from games.players.models import Player
from tests.support.client import Account, Socket

from .people import signed_in


@pytest.fixture
def host(server):
    """A guest at a new table: its script, its player and the table."""
    script = Account(server, "Rude name")
    return script, Player.objects.get(auth_token=script.token), script.create_game()


def assert_signed_out(socket):
    socket.wait_for_message(type="error", code="signed_out")
    socket.wait_for(lambda: socket.closed)


@pytest.mark.parametrize(
    "act",
    [
        actions.suspend,
        actions.erase,
        actions.replace_token,
        lambda player: actions.change_password(player, "another password"),
    ],
    ids=["suspension", "erasure", "new token", "new password"],
)
def test_a_socket_ends_with_its_token(host, act):
    script, player, game = host
    with script.connect(game) as socket:
        act(player)
        assert_signed_out(socket)


@pytest.mark.parametrize("path", ["/account/sign-out/", "/admin/logout/"])
def test_signing_out_closes_the_socket_of_that_cookie(server, host, path):
    _, player, game = host
    visitor = signed_in(player)
    with Socket(server, game, {"Cookie": f"sessionid={visitor.session.session_key}"}) as socket:
        assert socket.view["you"] == 0
        visitor.submit(path)
        assert_signed_out(socket)


def test_a_reset_name_reaches_the_table(host):
    script, player, game = host
    with script.connect(game) as socket:
        actions.reset_name(player)
        socket.wait_for(lambda: socket.view["seats"]["0"]["name"].startswith("Player "))
