"""A site that is used under the last release, and then upgraded to this code."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.client import Account
from tests.support.installations import released
from tests.support.playing import claim_six_sets, win
from tests.support.servers import PILES
from tests.upgrade.sites import Guest, Site, answer, sit_down


@pytest.fixture(scope="module")
def folder():
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)  # Postgres may run as another user.
        yield Path(name).resolve()


@pytest.fixture(scope="module")
def before(folder):
    """What the release made and handed out, as it stood when its server was stopped."""
    site, old = Site(released(), folder / "data"), SimpleNamespace()
    with ExitStack() as stack:
        server = site.serve(stack)
        old.port = server.port
        old.analyst_url = site.piles("analyst_login").strip()
        site.piles("simulate", "--games", 3, "--players", 2, "--disputes", 1, "--seed", 1)
        site.piles("grant", "mo", "moderator")
        old.moderator = Account(server, token=site.piles("token", "mo").strip())
        old.ada, old.bo = Guest(server, "Ada"), Guest(server, "Bo")
        old.stranger = Account(server, token="")

        tables = {}
        for name in ("ruled", "disputed", "in_play", "unchecked"):
            checked_by = "automatic" if name == "in_play" else "players"
            game = old.ada.create_game(verification=checked_by)
            old.bo.join(game)
            setattr(old, name, game)
            tables[game] = sit_down(stack, game, [old.ada, old.bo])
            for player in tables[game]:
                player.act("ready")
        for players in tables.values():
            players[0].socket.wait_for_phase("playing")

        old.disputes = {
            game: _dispute_a_false_win(game, *tables[game], old.bo)
            for game in (old.ruled, old.disputed)
        }
        case = f"/api/disputes/{old.disputes[old.ruled]}/"
        answer(old.moderator.post(f"{case}claim/"))
        ruling = {"decision": "award", "winner": 1, "reason": "Ada had no sets."}
        answer(old.moderator.post(f"{case}ruling/", ruling))

        replay = f"/api/replays/{old.ruled}/"
        old.summary = answer(old.ada.get(f"/api/games/{old.ruled}/"))
        old.frames = answer(old.ada.get(f"{replay}frames/?seq=1&count=500"))
        for name, reader in {"player": old.ada, "stranger": old.stranger}.items():
            (folder / f"{name}.json").write_bytes(reader.get(f"{replay}file/").content)
        old.events = site.export(folder / "old.jsonl", "--bookmark", folder / "events.bookmark")
        old.games = site.export(
            folder / "old-games.jsonl", "--table", "games", "--bookmark", folder / "games.bookmark"
        )
        site.piles("backup", folder / "backup.zip")

        ada, bo = tables[old.in_play]
        ada.swap(0, ada.pick_up(0)[0], ada.centre[0])
        bo.pick_up(3)
        old.hands = [ada.socket.view["hand"], bo.socket.view["hand"]]
        assert server.stop() == 0
    return old


def _dispute_a_false_win(game, caller, rival, account):
    claim_six_sets(caller)
    rival.act("confirm")
    rival.socket.wait_for_phase("finished")
    call = rival.socket.wait_for_message(kind="piles_called")["seq"]
    dispute = {"call": call, "reason": "Those were not sets."}
    return answer(account.post(f"/api/games/{game}/disputes/", dispute))["id"]


@pytest.fixture(scope="module")
def after(before, folder):
    """This code, serving the same data folder at the same address."""
    site = Site(PILES, folder / "data")
    with ExitStack() as stack:
        site.serve(stack, before.port)
        yield site
    assert "Traceback" not in site.server.output


@pytest.fixture(scope="module")
def resumed(before, after):
    """The two games that were in play, taken up at once, before any stand-in is due.

    Ada comes back with her token and Bo with his cookie.
    """
    guests = [before.ada, before.bo.browser]
    with ExitStack() as stack:
        players = sit_down(stack, before.in_play, guests)
        unchecked, _ = sit_down(stack, before.unchecked, guests)
        hands = [player.socket.view.get("hand") for player in players]
        claim_six_sets(unchecked)  # Its ten seconds run out while other tests go on.
        win(players, winner=1)
        yield SimpleNamespace(hands=hands, in_play=players[1].socket, unchecked=unchecked.socket)
