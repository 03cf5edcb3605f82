"""Everyone has a generated nickname, and needs no other name."""

from games.accounts import actions
from games.accounts.names import clean_name
from games.accounts.nicknames import NICKNAMES

from .people import Visitor, guest, new_username, signed_in

JSON = "application/json"


def test_two_at_a_full_table_rarely_share_a_nickname():
    pairs_among_eight = 28
    assert pairs_among_eight / len(set(NICKNAMES)) < 1 / 400


def test_a_nickname_is_two_plain_words_without_unkind_initials():
    for nickname in NICKNAMES:
        adjective, noun = clean_name(nickname).split()
        assert (adjective + noun).isalpha()
        assert adjective[0] + noun[0] not in {"SS", "HH", "KK", "WC", "PD", "HP"}


def test_a_guest_needs_no_name_and_goes_by_each_new_nickname(database):
    visitor = Visitor()
    made = visitor.post("/api/guests/", {}, JSON).json()
    assert made["name"] == made["nickname"] == visitor.me["nickname"] in NICKNAMES
    visitor.submit("/account/", spin="")
    assert visitor.me["name"] == visitor.me["nickname"] != made["nickname"]
    visitor.sign_up(new_username(), name="")
    assert (visitor.me["guest"], visitor.me["name"]) == (False, visitor.me["nickname"])


def test_spinning_keeps_a_typed_name_until_it_is_emptied(database):
    player = guest("Ada")
    visitor = signed_in(player)
    visitor.submit("/account/", spin="")
    assert visitor.me["name"] == "Ada"
    assert visitor.me["nickname"] != player.nickname
    assert visitor.me["nickname"] in visitor.get("/account/").text
    actions.rename(player, "")  # This copy of the player still has the old nickname.
    assert visitor.me["name"] == visitor.me["nickname"]
