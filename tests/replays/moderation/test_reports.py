"""Reports, from the table to the moderators and back."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.accounts import actions
from games.log import history
from games.log.models import Game
from games.log.projections import runner
from games.log.result_hash import result_hash
from games.ratings.models import RatedSeat, Rating
from games.rules.timing import MINUTE
from replays.moderation.models import AccountAct, Report
from replays.moderation.worklist import Worklist
from replays.viewer.game_file import check
from tests.games.ratings import quick
from tests.support.disputes import Person, dispute, false_deal_table, false_win, people, stored


def report(reporter, game, seat=0, reason="name"):
    return reporter.post(f"/api/games/{game}/reports/", {"seat": seat, "reason": reason})


def about(player):
    return f"/api/moderation/players/{player.pseudonym}/reports/"


def close(moderator, player, outcome, **more):
    return moderator.post(f"{about(player)}close/", {"outcome": outcome, "reason": "So.", **more})


def page(moderator, player):
    return moderator.client.get(f"/moderation/players/{player.pseudonym}/").text


def open_reports(moderator, player):
    return moderator.get(about(player)).json()["results"]


def analysed(game):
    with connection.cursor() as cursor:
        query = "SELECT seat, player, reason, outcome FROM analytics.reports WHERE game_id = %s"
        cursor.execute(query, [game])
        return cursor.fetchall()


def test_a_report_is_made_once_and_the_table_hears_nothing(game):
    log = list(history.records(game.id))
    with ThreadPoolExecutor(4) as taps:
        answers = list(taps.map(lambda _: report(game.ben, game.id), range(4)))
    assert [each.status_code for each in answers] == [201] * 4
    [made] = open_reports(game.mia, game.ada)
    assert {each.json()["id"] for each in answers} == {made["id"]}
    assert (made["game"], made["name"]) == (game.id, "Ada")
    assert game.ada.pseudonym not in answers[0].text
    close(game.mia, game.ada, "dismiss")
    assert report(game.ben, game.id).json()["outcome"] == "dismiss"
    assert list(history.records(game.id)) == log
    assert "your report" not in game.ada.client.get("/").text


def test_what_cannot_be_reported(server, game):
    lobby = game.ada.create_game()
    game.ada.post(f"/api/games/{lobby}/bots/", {"level": "easy"})
    codes = [report(game.ada, lobby, seat).json()["code"] for seat in range(3)]
    assert codes == ["not_reportable", "not_reportable", "no_such_seat"]
    assert report(game.ben, lobby).status_code == 403
    assert report(game.ben, game.id, reason="She is rude").status_code == 400


def test_a_report_stays_with_the_person_and_the_name_as_it_was(server, game):
    lobby, cy = game.ada.create_game(), Person(server, "Cy")
    game.ben.join(lobby)
    report(game.ada, lobby, 1)
    game.ben.post(f"/api/games/{lobby}/leave/")
    cy.join(lobby)
    actions.rename(game.ben.player, "Angel")
    assert report(game.ada, lobby, 1).status_code == 201
    names = [[each["name"] for each in open_reports(game.mia, who)] for who in (game.ben, cy)]
    assert names == [["Ben"], ["Cy"]]

    assert close(game.mia, game.ben, "reset_name").status_code == 200
    assert game.ben.get("/api/me/").json()["name"] == game.ben.player.nickname
    assert game.ben.patch("/api/me/", {"name": "Ben"}).status_code == 400


def test_nobody_judges_their_own_game_or_themselves(server, game):
    lobby = game.ben.create_game()
    game.noor.join(lobby)
    report(game.ben, lobby, 1)
    game.noor.post(f"/api/games/{lobby}/leave/")
    report(game.ben, stored(false_win([game.ada, game.ben, game.noor])).game)
    for player in (game.ada, game.noor):
        assert open_reports(game.noor, player) == []
        assert "Open reports" not in page(game.noor, player)
        assert close(game.noor, player, "dismiss").status_code == 404
        assert close(game.mia, player, "dismiss").status_code == 200
        audit = f"/api/moderation/audit/?player={player.pseudonym}"
        assert [each.get(audit).json()["count"] for each in (game.mia, game.noor)] == [1, 0]


def test_a_claim_shuts_others_out_until_it_is_released_or_expires(game):
    report(game.ben, game.id)
    claim, release = (f"{about(game.ada)}{step}/" for step in ("claim", "release"))
    assert game.mia.post(claim).json()["claim"]["yours"]
    report(game.ben, game.id, reason="script")
    [_, later] = open_reports(game.noor, game.ada)
    for refused in (
        game.noor.post(claim),
        game.noor.post(release),
        close(game.noor, game.ada, "dismiss", reports=[later["id"]]),
    ):
        assert refused.json()["code"] == "claimed"
    game.mia.post(release)
    assert game.noor.post(claim).status_code == 200
    Report.objects.filter(game_id=game.id).update(claimed_until=timezone.now() - timedelta(1))
    close(game.mia, game.ada, "dismiss", reports=[later["id"]])
    assert [each["reason"] for each in open_reports(game.mia, game.ada)] == ["name"]

    acts = game.mia.get(f"/api/moderation/audit/?player={game.ada.pseudonym}").json()["results"]
    kinds = ["closed", "claimed", "released", "claimed"]
    assert [act["kind"] for act in acts] == [f"reports_{kind}" for kind in kinds]
    assert {(act["game"], act["player_name"]) for act in acts} == {(game.id, "Ada")}


def test_a_case_lists_its_oldest_reports_and_is_held_by_a_claim_on_any(game, monkeypatch):
    monkeypatch.setattr("replays.moderation.reports.queue.PAGE_SIZE", 2)
    *oldest, last = (report(game.ben, game.id, reason=why).json()["id"] for why in Report.Reason)
    until = timezone.now() + timedelta(1)
    Report.objects.filter(id=last).update(claimed_by=game.mia.pseudonym, claimed_until=until)
    case = game.mia.client.get(about(game.ada)).json()
    assert [each["id"] for each in case["results"]] == oldest
    assert (case["count"], case["claim"]["yours"]) == (3, True)
    assert "the oldest 2 of 3" in page(game.mia, game.ada)
    close(game.mia, game.ada, "dismiss", reports=oldest)
    shown = page(game.mia, game.ada)
    assert last in shown and "the oldest" not in shown


def test_of_two_moderators_at_once_one_counts_and_the_reporter_is_told(game):
    report(game.ben, game.id, reason="spoiling")
    with ThreadPoolExecutor(2) as both:
        answers = both.map(lambda who: close(who, game.ada, "suspend"), (game.mia, game.noor))
    assert sorted(each.status_code for each in answers) == [200, 409]
    assert game.ada.get("/api/me/").status_code == 401
    told = [game.ben.client.get(path).text for path in ("/", "/disputes/", "/")]
    assert ["suspended the player" in text for text in told] == [True, True, False]


def test_a_game_with_no_call_is_voided_on_its_log(server, game):
    cheat = game.ada
    table = false_deal_table([cheat, game.ben], at=int(time.time() * 1000) - 5 * MINUTE)
    table.potter(3 * MINUTE)
    report(game.ben, stored(table).game, reason="spoiling")
    assert "data-stalemates>1<" in page(game.mia, cheat)
    assert close(game.mia, cheat, "void").status_code == 200
    again = game.noor.post(f"/api/moderation/games/{table.game}/void/", {"reason": "Too."})
    assert again.status_code == 204

    url = f"/api/games/{table.game}/"
    now, file = cheat.get(url).json(), cheat.get(f"/api/replays/{table.game}/file/")
    assert (now["winner"], now["ruling"], now["changed_by_ruling"]) == (None, "void", True)
    assert now["result_hash"] == result_hash(now["final_hash"], 1, "void", None)
    assert check(file.content)[1].overruling.decision == "void"
    assert game.mia.pseudonym not in file.text
    told = [cheat.client.get(path).text for path in ("/", f"/games/{table.game}/disputes/", "/")]
    assert ["data-ruling-notice" in text for text in told] == [True, False, False]
    assert "So." in told[1]
    assert "Read the ruling" in cheat.client.get("/profile/").text


def test_a_running_game_shows_no_card_and_cannot_be_voided(game):
    table = stored(false_deal_table([game.ada, game.ben], at=int(time.time() * 1000) - 5000))
    assert report(game.ben, table.game, reason="script").status_code == 201
    shown = page(game.mia, game.ada)
    assert f"/games/{table.game}/" in shown and f"/replays/{table.game}" not in shown
    assert close(game.mia, game.ada, "void").json()["code"] == "not_finished"
    assert game.mia.get(about(game.ada)).json()["claim"] is None
    assert analysed(table.game) == []


def test_analysts_cannot_tell_who_reported(server, game):
    three = stored(false_win([game.ada, game.ben, Person(server, "Cy")])).game
    for each in (game.id, three):
        report(game.ben, each)
    close(game.mia, game.ada, "dismiss")
    assert analysed(game.id) == [(None, None, "name", "dismiss")]
    assert analysed(three) == [(0, game.ada.pseudonym, "name", "dismiss")]


def test_erasing_leaves_no_name_and_the_report_can_still_be_closed(game):
    report(game.ben, game.id)
    close(game.mia, game.ada, "reset_name", reason="Ada is rude")
    report(game.ben, game.id, reason="script")
    for each in (game.ada, game.ben):
        actions.erase(each.player)
    assert close(game.mia, game.ada, "suspend").json()["code"] == "account_erased"
    assert "By an erased account" in page(game.mia, game.ada)
    assert close(game.mia, game.ada, "dismiss", reason="Ada has gone").status_code == 200
    kept = [model.objects.filter(player=game.ada.pseudonym) for model in (Report, AccountAct)]
    assert "Ada" not in str([list(rows.values()) for rows in kept])


def test_the_queue_has_disputes_and_players_oldest_first(empty_database):
    ada, ben, cy = people(None, "Ada", "Ben", "Cy")
    mia, table = Person(None, "Mia", "moderator"), false_win([ada, ben, cy])
    case = dispute(table)
    game = Game.objects.get(id=stored(table).game)
    for player, days in ((ada, 0), (ben, 9999), (ben, 0)):
        at = timezone.now() - timedelta(days)
        Report.objects.create(game=game, seat=0, player=player.pseudonym, opened_at=at)
    cases = Worklist(mia.player)
    assert [key for key, *_ in cases.rows("waiting")] == [ben.pseudonym, case, ada.pseudonym]
    assert cases.counts() == {
        "waiting": 3,
        "free": 3,
        "mine": 0,
        "appealed": 0,
        "ruled": 0,
        "all": 3,
    }
    assert mia.client.get("/moderation/next/").url == f"/moderation/players/{ben.pseudonym}/"
    for status, count in cases.counts().items():
        text = mia.client.get(f"/moderation/?status={status}").text
        assert text.count('class="entry-link"') == count
    assert "data-reported" not in mia.client.get("/moderation/?outcome=upheld").text


@pytest.mark.parametrize(("outcome", "still_held"), [("dismiss", False), ("suspend", True)])
def test_a_held_rating_opens_one_report_also_across_a_rebuild(empty_database, outcome, still_held):
    ada, ben = people(None, "Ada", "Ben")
    mia, table = Person(None, "Mia", "moderator"), quick.QuickTable(ada, ben)
    quick.too_fast(table, 0).call(0)
    quick.stored(table)
    runner.catch_up()
    [made] = mia.client.get("/api/moderation/reports/").json()["results"]
    assert (made["game"], made["signs"], made["name"]) == (
        table.game,
        ["pace"],
        ada.player.nickname,
    )
    assert "The rating is held back" in page(mia, ada)
    mia.client.post(
        f"{about(ada)}close/", {"outcome": outcome, "reason": "So."}, "application/json"
    )
    for _ in range(2):
        assert list(Report.objects.values_list("outcome", flat=True)) == [outcome]
        assert RatedSeat.objects.get(game_id=table.game, number=0).held == still_held
        runner.start_over()
        runner.catch_up()


def test_ratings_follow_a_voiding(game):
    table = quick.quick_win(game.ada, game.ben)
    runner.catch_up()
    before = [Rating.objects.get(player_id=each.pseudonym).points for each in (game.ada, game.ben)]
    report(game.ben, table.game, reason="script")
    assert open_reports(game.mia, game.ada)[0]["name"] == game.ada.player.nickname
    close(game.mia, game.ada, "void")
    runner.catch_up()
    after = [Rating.objects.get(player_id=each.pseudonym).points for each in (game.ada, game.ben)]
    assert before[0] > after[0] == pytest.approx(after[1]) and after[1] > before[1]


def test_a_reason_and_an_outcome_may_have_capitals_and_spaces(game):
    assert report(game.ben, game.id, reason=" Spoiling ").json()["reason"] == "spoiling"
    assert close(game.mia, game.ada, "DISMISS").json()[0]["outcome"] == "dismiss"
