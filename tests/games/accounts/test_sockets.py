"""What happens to an account reaches its open sockets."""

import pytest

from games.accounts import actions
from games.accounts.models import Player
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
        socket.wait_for(lambda: socket.view["seats"]["0"]["name"] == player.nickname)


@pytest.fixture
def lobby(server, host):
    """The host's socket at a table where a second guest has a seat, and that guest."""
    script, _, game = host
    second = Account(server, "Bo")
    second.post(f"/api/games/{game}/join/")
    with script.connect(game) as socket:
        yield socket, game, second, Player.objects.get(auth_token=second.token)


def sign_out(player):
    signed_in(player).submit("/account/sign-out/")


@pytest.mark.parametrize("act", [actions.erase, actions.suspend, sign_out])
def test_a_player_who_cannot_come_loses_their_lobby_seat(lobby, act):
    socket, _, _, player = lobby
    assert socket.view["seats"].keys() == {"0", "1"}
    act(player)
    socket.wait_for(lambda: socket.view["seats"].keys() == {"0"})


def test_signing_out_frees_a_seat_only_if_no_other_browser_is_in_it(server, lobby):
    socket, game, script, player = lobby
    with script.connect(game):
        sign_out(player)
        actions.rename(player, "Bea")  # Changes are followed in order.
        socket.wait_for(lambda: socket.view["seats"]["1"]["name"] == "Bea")
    visitor = signed_in(player)
    with Socket(server, game, {"Cookie": f"sessionid={visitor.session.session_key}"}) as own:
        assert own.view["you"] == 1
        visitor.submit("/account/sign-out/")
        socket.wait_for(lambda: socket.view["seats"].keys() == {"0"})
