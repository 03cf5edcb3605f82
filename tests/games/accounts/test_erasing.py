"""A parent's request: finding any player, and erasing them."""

import io

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management import CommandError, call_command

from games.accounts import actions
from games.accounts.models import Player
from games.accounts.search import find_players

from .people import PASSWORD, Visitor, account, guest, signed_in, win

pytestmark = pytest.mark.usefixtures("empty_database")


def found(typed):
    return [match.pk for match in find_players(typed)]


def exists(player):
    return Player.objects.filter(pk=player.pk).exists()


def erase(*arguments):
    printed = io.StringIO()
    call_command("erase", *map(str, arguments), stdout=printed)
    return printed.getvalue()


def test_a_player_is_found_as_people_type():
    zoe, bo = actions.create_account("Zoë Strauß", "Zoe.2015", PASSWORD), guest("Bo")
    for typed in ("zoe strauss", "  ZOË\u00a0 STRAUß\r\n", "Zoe\u0308", "strau", " ZOE.2015"):
        assert zoe.pk in found(typed), typed
    assert bo.pk in found(bo.nickname.upper().replace(" ", ""))
    assert found(" ") == found("%") == found("\x00") == found(bo.pseudonym) == []

    link = f"https://piles.example.org/replays/{win(zoe, bo).game}/?seq=1"
    assert found(link) == [zoe.pk, bo.pk]
    for typed in (f"{link} 2", f" {link.upper()}, Seat 2.", f"player 2 in {link}"):
        assert found(typed) == [bo.pk], typed
    assert found(f"{link} seat 3") == []


def test_an_administrator_finds_and_erases_a_guest():
    admin, child, other = account("Admin"), guest("<b>Zoë</b>"), guest("Bo")
    actions.set_role(admin, "admin")
    actions.reset_name(child)
    actions.rename(child, "<b>Zoë</b>")
    LogEntry.objects.log_actions(admin.pk, [child], CHANGE)
    game, childs_browser, visitor = win(other, child).game, signed_in(child), signed_in(admin)
    page = f"/admin/erase/{child.pk}/"

    assert "/admin/erase/" in visitor.get("/admin/").text
    listed = visitor.get("/admin/erase/", {"q": "zoe"}).text
    assert page in listed
    assert "<b>Zoë" not in listed
    assert "Erase for good" in visitor.get(page).text
    assert exists(child)
    assert [visitor.submit(page).url for _ in range(2)] == ["/admin/erase/"] * 2

    assert childs_browser.me is None
    assert not LogEntry.objects.exclude(object_repr=actions.ERASED).exists()
    seats = signed_in(other).get(f"/api/games/{game}/").json()["seats"]
    assert [seat["name"] for seat in seats] == ["Bo", "Player 2"]


def test_the_command_erases_only_one_sure_match_and_asks_first(monkeypatch):
    ada, namesake, bo = guest("Xqada"), guest("xqáda"), guest("Xqbo Peep")
    for unsure in "xqada", "xqbo", "nobody at all":
        with pytest.raises(CommandError, match=r"(?i)nobody was erased"):
            erase(unsure, "--yes")
    monkeypatch.setattr("sys.stdin", io.StringIO("no\n"))
    with pytest.raises(CommandError, match="Nobody was erased"):
        erase("XQBO", "peep")
    assert all(map(exists, [ada, namesake, bo]))

    monkeypatch.setattr("sys.stdin", io.StringIO("Yes\r\n"))
    assert bo.nickname in erase("XQBO", "peep")
    erase(f"/games/{win(namesake, ada).game}/", "--seat", 2, "--yes")
    assert list(map(exists, [ada, namesake, bo])) == [False, True, False]
    erase("--id", namesake.pk, "--yes")
    assert not exists(namesake)


def test_the_privacy_page_is_linked_and_names_a_contact_if_there_is_one(settings):
    assert 'href="/privacy/"' in Visitor().get("/").text
    assert "Contact:" not in Visitor().get("/privacy/").text
    settings.CONTACT = "<The Club>, club@example.org"
    page = Visitor().get("/privacy/").text
    assert '&lt;The Club&gt;, <a href="mailto:club@example.org">' in page
