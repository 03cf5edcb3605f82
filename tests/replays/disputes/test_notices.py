def notices(person):
    return [person.client.get(url).text.count("data-ruling-notice") for url in ("/", "/profile/")]


def test_each_player_is_told_of_each_ruling_until_they_have_read_it(game, case):
    assert notices(game.ada) == [0, 0]
    game.mia.post(f"{case}ruling/", {"decision": "award", "winner": 1, "reason": "Ben’s was true."})
    assert (notices(game.ada), notices(game.ben), notices(game.mia)) == ([1, 1], [1, 1], [0, 0])
    assert "goes to you" in game.ben.client.get("/").text
    assert "goes to another player" in game.ada.client.get("/").text

    game.ada.client.get(f"/games/{game.id}/disputes/")
    game.ada.post(f"{case}appeal/", {"reason": "Ben confirmed it."})
    assert (notices(game.ada), notices(game.ben)) == ([0, 0], [1, 1])

    game.noor.post(f"{case}ruling/", {"decision": "stands", "reason": "So he did."})
    assert notices(game.ada) == [1, 1]
