"""Acts on accounts, and the audit."""

from games.accounts.actions import rename
from replays.moderation.models import AccountAct


def act(game, what, reason="Rude name", on=None):
    url = f"/api/moderation/players/{(on or game.ada).pseudonym}/{what}/"
    return game.mia.post(url, {"reason": reason})


def audit(game, query=""):
    url = f"/api/moderation/audit/?moderator={game.mia.pseudonym}&{query}"
    return game.noor.get(url).json()["results"]


def test_a_suspended_player_is_shut_out_until_reinstated(game):
    assert act(game, "suspend").json()["is_active"] is False
    assert game.ada.get("/api/disputes/").status_code == 401
    assert act(game, "reinstate").json()["is_active"] is True
    assert game.ada.get("/api/disputes/").status_code == 200


def test_suspension_closes_the_players_socket(game):
    with game.ada.connect(game.ada.create_game()) as socket:
        act(game, "suspend")
        socket.wait_for_message(type="error", code="signed_out")


def test_moderators_cannot_act_on_one_another(game):
    assert act(game, "suspend", on=game.noor).status_code == 403
    assert audit(game) == []


def test_the_audit_lists_every_act_once_newest_first(game, case):
    game.mia.post(f"{case}claim/")
    act(game, "reset-name")
    act(game, "reset-name")
    game.mia.post(f"{case}release/")
    act(game, "suspend", "A script")
    act(game, "suspend")
    game.mia.post(f"{case}ruling/", {"decision": "void", "reason": "Nobody won."})
    assert [(each["kind"], each["reason"], each["old_name"]) for each in audit(game)] == [
        ("dispute_ruled", "Nobody won.", None),
        ("suspended", "A script", None),
        ("dispute_released", None, None),
        ("name_reset", "Rude name", "Ada"),
        ("dispute_claimed", None, None),
    ]
    assert [each["decision"] for each in audit(game, "kind=dispute_ruled")] == ["void"]
    assert game.ben.get(game.url).json()["seats"][0]["name"] != "Ada"
    page = game.noor.client.get(f"/moderation/audit/?moderator={game.mia.pseudonym}")
    assert page.text.count("data-act=") == 5


def test_the_audit_names_the_game_and_tells_namesakes_apart(game, case):
    rename(game.ben.player, "ada")
    game.mia.post(f"{case}ruling/", {"decision": "award", "winner": 1, "reason": "True call."})
    act(game, "suspend")
    suspended, ruled = audit(game)
    assert (suspended["player"], suspended["player_name"]) == (game.ada.pseudonym, "Ada")
    assert (ruled["game"], ruled["players"]) == (game.id, ["Ada (1)", "ada (2)"])
    for path in (f"audit/?moderator={game.mia.pseudonym}", f"{case.split('/')[-2]}/"):
        page = game.noor.client.get(f"/moderation/{path}").text
        assert all(each in page for each in ("Ada (1)", "ada (2)", f"/replays/{game.id}/"))


def test_erasure_keeps_the_act_and_drops_its_words(game):
    act(game, "reset-name")
    game.ada.player.delete()
    [entry] = audit(game)
    assert (entry["player_name"], entry["reason_state"]) == ("An erased account", "erased")
    acts = AccountAct.objects.filter(player=game.ada.pseudonym)
    assert list(acts.values_list("reason", "old_name")) == [("", "")]


def test_a_player_is_found_by_part_of_a_name_as_typed(game):
    game.ada.player.name = f"Zoë {game.ada.pseudonym}"
    game.ada.player.save()
    typed = f" zoe\u0308  {game.ada.pseudonym[:10].upper()}"
    found = game.mia.client.get("/moderation/players/", {"q": typed}).context["page"]
    assert list(found) == [game.ada.player]
