def notices(person):
    return [person.client.get(url).text.count("data-ruling-notice") for url in ("/", "/profile/")]


def test_each_player_is_told_of_each_ruling_until_they_have_read_it(game, case):
    assert notices(game.ada) == [0, 0]
    game.mia.post(f"{case}ruling/", {"decision": "award", "winner": 1, "reason": "Ben’s was true."})
    assert (notices(game.ada), notices(game.ben), notices(game.mia)) == ([1, 1], [1, 1], [0, 0])
    assert "goes to you" in game.ben.client.get("/").text
    assert "goes to <bdi>Ben</bdi>" in game.ada.client.get("/").text

    game.ada.client.get(f"/games/{game.id}/disputes/")
    game.ada.post(f"{case}appeal/", {"reason": "Ben confirmed it."})
    assert (notices(game.ada), notices(game.ben)) == ([0, 0], [1, 1])

    game.noor.post(f"{case}ruling/", {"decision": "stands", "reason": "So he did."})
    assert "result stands, so <bdi>Ada</bdi> wins" in game.ben.client.get("/").text
    assert notices(game.ada) == [1, 1]


def test_a_player_is_told_why_their_name_was_reset_until_they_choose_another(game):
    account = f"/api/moderation/players/{game.ada.pseudonym}"
    game.mia.post(f"{account}/suspend/", {"reason": "For moderators"})
    game.mia.post(f"{account}/reinstate/", {"reason": "For moderators"})
    game.mia.post(f"{account}/reset-name/", {"reason": "That is <b>rude</b>."})
    for url in ("/", "/profile/"):
        page = game.ada.client.get(url).text
        assert "That is &lt;b&gt;rude&lt;/b&gt;." in page
        assert "For moderators" not in page
    assert "data-name-notice" not in game.ben.client.get("/").text

    game.ada.client.patch("/api/me/", {"name": "Addie"}, "application/json")
    assert "data-name-notice" not in game.ada.client.get("/").text
