"""The evidence on a case's page."""

from games.log.bulk import store_games
from games.log.inhuman import QUICKEST_HUMAN
from games.rules.rulesets import CURRENT
from games.rules.timing import DAY
from replays.moderation.evidence import CLIP
from tests.support.disputes import (
    Person,
    act_over_link,
    dispute,
    false_deal_table,
    false_win,
    finish_falsely,
    people,
    rule,
    stored,
)
from tests.support.table import card


def open_case(table, call=0):
    id = dispute(table, call=call)
    stored(table)
    return Person(None, "Mia", "moderator").client.get(f"/moderation/{id}/").context


def test_a_false_call_that_stood(database):
    file = open_case(false_win(people(None, "Ada", "Ben")))["file"]
    assert file.verdict["odd"] == [card(1, 3), card(0, 3)]
    assert file.findings == [
        "Piles 1 and 2 are mixed. With any card out of place, a call fails and play goes on.",
        "It stood because the other players let it pass.",
        "Ben made the first true call, but did not win at the table.",
    ]
    assert [(row["name"], row["true"], row["call"].margin_ms) for row in file.calls()] == [
        ("Ada", False, None),
        ("Ben", True, 120),
    ]


def test_a_late_call_with_piles_still_down_is_not_a_true_one(database):
    table = false_deal_table(people(None, "Ada", "Ben"))
    table.turn_up(1, range(5)).call(0)
    table.act(1, "confirm")
    table.wait(40)
    table.act(1, "call")
    assert open_case(table, call=1)["file"].findings == [
        "The piles are sets, but a call needs all six face up, and they were not.",
        "It came 40 ms after Ada called, so it was not checked.",
        "Nobody made a true call, so nobody earned this win.",
    ]


def test_a_rejected_call_shows_the_piles_as_they_were_then(database):
    table = false_deal_table(people(None, "Ada", "Ben"))
    table.call(0)
    table.act(1, "challenge", pile=1)
    table.swap(0, 0, card(1, 3), card(12))
    table.call(1)
    table.act(0, "confirm")
    file = open_case(table)["file"]
    assert card(1, 3) in file.verdict["piles"][0]
    assert file.findings[1:] == [
        "It was rightly rejected.",
        "Ben made the first true call, and won by the rules.",
    ]


def test_answers_absences_and_the_clip(database):
    table = false_deal_table(people(None, "Ada", "Ben", "Cy", "Di"), ruleset=1)
    table.disconnect(3)
    for _ in range(CURRENT.away_limit // 1000 + 1):
        table.wait(1000)
        table.act(0, "rearrange", order=[0, 1, 2, 3, 4, 5])
    table.call(0)
    table.wait(300)
    table.act(1, "confirm")
    table.act(2, "challenge", pile=5)
    table.wait(10_000)
    file = open_case(table)["file"]

    assert [(w.answer and w.answer.text, w.after_ms) for w in file.witnesses()] == [
        ("Ben confirms the call", 300),
        ("Cy challenges pile 6", 300),
        (None, None),
    ]
    assert [line.text for line in file.absences["rows"]] == [
        "Di disconnects",
        "A stand-in plays for Di, who is disconnected",
    ]
    first, last = table.steps[file.clip_from - 1], table.steps[file.clip_to - 1]
    assert CLIP <= file.call.at - first.state.at <= CLIP + 1000
    assert last.event.kind == "call_upheld"


def test_reactions_allow_for_the_round_trip_and_the_hold(database):
    table = false_deal_table(people(None, "Ada", "Ben", "Cy"))
    table.act(0, "pick_up", pile=5)
    table.act(2, "pick_up", pile=5)
    mine, spare, theirs = card(5), card(18), card(17)
    for lain in (QUICKEST_HUMAN + 100, QUICKEST_HUMAN + 99):
        table.act(2, "discard", card=theirs)
        table.act(0, "discard", card=mine)
        table.wait(lain)
        act_over_link(table, 2, "take", rtt_ms=30, hold_ms=70, card=mine)
        table.act(0, "take", card=spare)
        mine, spare, theirs = spare, theirs, mine
    table.act(0, "put_down")
    page = open_case(finish_falsely(table))

    [cy] = page["file"].flagged()
    assert (cy.name, cy.conduct.inhuman, cy.conduct.reactions) == ("Cy", 1, [150, 149])
    assert (cy.conduct.round_trip, cy.conduct.longest_hold) == (30, 70)
    client = Person(None, "Noor", "moderator").client
    moves = client.get(f"/moderation/{page['case'].id}/moves/?seat=2&only=flagged")
    assert [(m.move.rtt_ms, m.move.hold_ms, m.reaction_ms) for m in moves.context["rows"]] == [
        (30, 70, 149)
    ]


def test_earlier_disputes_and_false_calls_leave_this_game_out(database):
    players = people(None, "Ada", "Ben")
    table = false_win(players)
    earlier = [false_win(players, at=table.at - days * DAY) for days in (1, 2, 3)]
    moderator = Person(None, "Noor", "moderator")
    rule(earlier[0], dispute(earlier[0]), moderator, "award", 1)
    rule(earlier[1], dispute(earlier[1]), moderator, "stands")
    store_games([each.steps for each in earlier])

    ada, ben = (party.record for party in open_case(table)["file"].participants)
    assert (ada.games, ada.false_calls, ada.false_wins, ada.disputes) == (3, 3, 3, 0)
    assert (ben.false_calls, ben.disputes, ben.disputes_won, ben.disputes_lost) == (0, 2, 1, 1)


def test_a_damaged_game_says_so_and_does_not_stop_the_queue(empty_database):
    table = false_win(people(None, "Ada", "Ben"))
    id = dispute(table)
    del table.steps[20]
    stored(table)
    client = Person(None, "Mia", "moderator").client
    page = client.get(f"/moderation/{id}/")
    assert (page.status_code, "damaged at event 21" in page.text) == (409, True)
    assert id in client.get("/moderation/").text
