"""Results, profiles and the audit follow a ruling, and survive a rebuild."""

import pytest

from games.log.models import Call, Dispute, Game, Seat
from tests.support.disputes import dispute, false_win, people, stored


def test_everything_follows_the_ruling_also_after_a_rebuild(empty_database, start_server, piles):
    server = start_server()
    ada, ben = people(server, "Ada", "Ben")
    mia, noor = people(server, "Mia", "Noor", role="moderator")
    awarded, voided = false_win([ada, ben]), false_win([ada, ben])
    kept, appealed = (f"/api/disputes/{dispute(table)}/" for table in (awarded, voided))
    games = [f"/api/games/{stored(table).game}/" for table in (awarded, voided)]

    def standing():
        results = [ada.get(game).json() for game in games]
        return {
            "winners": [(result["original_winner"], result["winner"]) for result in results],
            "wins": [each.get("/api/me/").json()["totals"]["wins"] for each in (ada, ben)],
            "acts": mia.get("/api/moderation/audit/").json()["count"],
            "waiting": mia.get("/api/disputes/").json()["count"],
        }

    before = {"winners": [(0, 0)] * 2, "wins": [2, 0], "acts": 0, "waiting": 2}
    assert standing() == before

    for case in (kept, appealed):
        mia.post(f"{case}ruling/", {"decision": "award", "winner": 1, "reason": "A true call."})
    assert standing()["wins"] == [0, 2]

    ada.post(f"{appealed}appeal/", {"reason": "Ben confirmed mine."})
    noor.post(f"{appealed}ruling/", {"decision": "void", "reason": "Play again."})
    after = {
        "winners": [(0, 1), (0, None)],
        "wins": [0, 1],
        "acts": 3,
        "waiting": 0,
    }
    assert standing() == after

    for derived in (Dispute, Call, Seat, Game):
        derived.objects.all().delete()
    assert piles("rebuild").returncode == 0
    assert standing() == after
    assert ada.get(appealed).json()["appeal"]["reason"] == "Ben confirmed mine."


@pytest.mark.parametrize(("winner", "changed"), [(0, False), (1, True)])
def test_a_profile_links_to_a_ruling_and_marks_it_only_if_it_changed_the_result(
    game, case, winner, changed
):
    game.mia.post(f"{case}ruling/", {"decision": "award", "winner": winner, "reason": "So."})
    game.ada.client.get(f"/games/{game.id}/disputes/")  # Or the notice would have the same link.
    profile = game.ada.client.get("/profile/").text
    assert f'/games/{game.id}/disputes/">Read the ruling' in profile
    assert ("Moderator’s ruling" in profile) == changed
    assert game.ada.get(game.url).json()["changed_by_ruling"] == changed
