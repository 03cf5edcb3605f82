"""A reset name and a suspension cannot be undone in one step, and fall on nobody else."""

import time

import pytest

from games.accounts import actions, reset_names, sessions

from .people import Visitor, account, guest, new_username, signed_in

pytestmark = pytest.mark.usefixtures("database")


def rename(visitor, name):
    """By the page and by the API."""
    page = visitor.submit("/account/", name=name)
    headers = {"X-CSRFToken": visitor.cookies["csrftoken"].value}
    answer = visitor.patch("/api/me/", {"name": name}, "application/json", headers=headers)
    return page.status_code, answer.status_code


def test_a_reset_name_cannot_be_set_back_in_any_spelling(monkeypatch):
    rude = guest("Stinky Pants")
    actions.reset_name(rude)
    visitor = signed_in(rude)
    for name in (
        "Stinky Pants",
        " STINKYPANTS ",
        "5tínky.p4nts",
        "Stinky \u0420\u0430nts",
        "xX Stiiinky Pants 2",
    ):
        assert rename(visitor, name) == (200, 400), name
    assert "took away" in visitor.sign_up(new_username(), name="stinky pants").text
    assert visitor.me["name"] == rude.nickname

    assert rename(visitor, "Ada") == (302, 200)
    assert rename(visitor, "Stinky Pants") == (200, 400)
    assert rename(signed_in(guest()), "Stinky Pants") == (302, 200), "there is no word filter"
    monkeypatch.setattr(reset_names, "BARRED_FOR", reset_names.BARRED_FOR * 0)
    assert rename(visitor, "Stinky Pants") == (302, 200)


def starts_afresh(visitor):
    if visitor.become_guest().status_code == 201:
        return True
    assert visitor.sign_up(new_username()).status_code == 403
    return False


def suspended(player, address=None):
    visitor = Visitor(address)
    visitor.force_login(player)
    actions.suspend(player)
    return visitor


def test_a_suspended_guest_has_no_way_out_but_the_class_plays_on():
    rude = guest()
    visitor = suspended(rude, "10.1.2.3")
    assert "Sign out" not in visitor.get("/").text
    assert visitor.get("/account/sign-out/confirm/").status_code == 302
    for way in ("/account/sign-out/", "/admin/logout/", "/account/erase/"):
        visitor.submit(way)
        assert not starts_afresh(visitor), way
    assert starts_afresh(Visitor("10.1.2.3"))
    actions.reinstate(rude)
    assert visitor.me["nickname"] == rude.nickname


@pytest.mark.parametrize("make", [guest, account])
def test_a_classmate_can_sign_in_and_out_without_lifting_the_hold(make):
    rude = make()
    visitor = suspended(rude)
    visitor.submit("/account/sign-out/")
    visitor.sign_in(account("Bo").username)
    assert visitor.me["name"] == "Bo"
    assert "suspended" not in visitor.get("/").text
    visitor.submit("/account/sign-out/")
    assert "nobody new can start here" in visitor.get("/").text
    assert not starts_afresh(visitor)
    actions.reinstate(rude)
    assert starts_afresh(visitor)


def test_a_shared_computer_is_free_a_day_after_it_met_the_suspension(monkeypatch):
    rude = guest()
    visitor = suspended(rude)
    visitor.get("/")
    tomorrow = time.time() + sessions.HOLD.total_seconds()
    monkeypatch.setattr(sessions, "time", type("Clock", (), {"time": lambda: tomorrow}))
    assert "Sign out" in visitor.get("/").text

    actions.reinstate(rude)
    actions.suspend(rude)
    assert "Sign out" not in visitor.get("/").text, "a new suspension is held anew"
    tomorrow += sessions.HOLD.total_seconds()
    visitor.submit("/account/sign-out/")
    assert starts_afresh(visitor)
