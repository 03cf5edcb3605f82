from selenium.webdriver import Keys

from games.log import history
from tests.support.client import Account
from tests.support.playing import SocketPlayer, win


def test_a_game_is_played_from_the_home_page_to_the_end_of_its_replay(server, visitor):
    game = visitor.make_table(server.url, "Ada")
    rival = Account(server, "Bo")
    rival.join(game)
    with rival.connect(game) as socket:
        socket.act("ready")
        visitor.press("button", "Start with 2 players")
        socket.wait_for_phase("playing")
        visitor.see(".board-centre [data-card]", count=4)
        win([visitor, SocketPlayer(socket)], winner=0)
        visitor.see("h1", "You win!")
    assert "action_refused" not in [record.kind for record in history.records(game)]

    visitor.press("a", "Watch the replay")
    [start] = visitor.see("#stage[data-seq]", attribute="data-seq")
    visitor.see("#stage [data-card]", count=52)
    visitor.press("#play")
    visitor.see(f'#stage:not([data-seq="{start}"])')
    visitor.type(Keys.END)
    visitor.see(f'#stage[data-seq="{history.head(game).record.seq}"]')
    visitor.see("#caption", "Ada wins")
    assert not visitor.read("#problem")
