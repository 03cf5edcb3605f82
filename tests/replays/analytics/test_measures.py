"""Every place that shows a measure shows the same value."""

import pytest
from django.utils import timezone

from replays.analytics.logins import owner_connection
from replays.moderation.track_record import track_record
from replays.viewer.captions import summary
from tests.support.disputes import Person, dispute, false_win, people, rule, stored


@pytest.mark.parametrize(
    ("opener", "decision", "winner", "changed", "won"),
    [
        (1, None, None, False, None),
        (1, "stands", None, False, False),
        (1, "award", 1, True, True),
        (1, "award", 0, False, False),
        (1, "award", 2, True, False),
        (1, "void", None, True, True),
        (0, "void", None, True, False),
        (0, "award", 1, True, False),
    ],
)
def test_what_a_ruling_did_to_a_game_that_seat_0_won(
    database, opener, decision, winner, changed, won
):
    table = false_win(people(None, "Ada", "Ben", "Cy"))
    case = dispute(table, opener)
    if decision:
        rule(table, case, Person(None, "Mo"), decision, winner)
    stored(table)

    query = """
        SELECT changed_by_ruling, won FROM analytics.games JOIN analytics.disputes USING (game_id)
        WHERE game_id = %s
    """
    assert owner_connection().execute(query, [table.game]).fetchall() == [(changed, won)]
    record = track_record(table.players[opener], timezone.now())
    assert (record.disputes_won, record.disputes_lost) == (won is True, won is False)
    assert ("by a ruling" in summary(table.state, ["Ada", "Ben", "Cy"])) == changed
