from collections import Counter
from datetime import UTC, datetime

import pytest

from games.log.bulk import store_games
from games.rules import events as e
from replays.analytics.dashboard.chart import Bar, Chart
from tests.support.disputes import Person, dispute, rule

from .scenes import bot_games, changed_hands, finished_race, race

NOON = int(datetime(2024, 3, 10, 12, tzinfo=UTC).timestamp() * 1000)


def shown(client, **filters):
    """The dashboard's totals, and each chart's values by label."""
    context = client.get("/analytics/", filters).context
    charts = {chart.id: {b.label: b.value for b in chart.bars} for chart in context["charts"]}
    return context.get("stats"), charts


def test_the_charts_agree_with_the_fold(empty_database, analyst):
    people = finished_race()
    rule(people, dispute(people), Person(None, "Mo"), "award", winner=1)
    games = [people.steps, *bot_games(6)]
    store_games([*games, race().steps, changed_hands().steps])
    states = [steps[-1].state for steps in games]
    events = [step.event for steps in games for step in steps]
    stats, charts = shown(analyst)

    assert (stats["Games"], stats["Of them simulated"], stats["Events"]) == (
        "7",
        "6",
        f"{len(events):,}",
    )
    assert sum(charts["games"].values()) == 7
    assert charts["length"]["2 to 3 min"] == sum(
        s.result.duration_ms // 60_000 == 2 for s in states
    )
    won = [state for state in states if state.winner is not None]
    seated = Counter(seat.number for state in won for seat in state.seated())
    assert charts["seats"] == {
        f"seat {seat}": 100 * sum(state.winner == seat for state in won) / count
        for seat, count in seated.items()
    }
    takes = [x.reaction_ms for x in events if type(x) is e.CardTaken and x.reaction_ms is not None]
    assert sum(charts["reactions"].values()) == len(takes)
    assert charts["reactions"]["2 to 3 s"] == sum(2000 <= ms < 3000 for ms in takes) > 0
    races = [x for x in events if getattr(x, "code", "") == "card_gone" and x.rival is not None]
    assert sum(charts["margins"].values()) == len(races)
    assert sum(charts["calls"].values()) == sum(bool(c.mixed) for s in states for c in s.calls)
    assert charts["disputes"]["Win awarded"] == sum(charts["disputes"].values()) == 1

    stats, charts = shown(analyst, play="people")
    assert (stats["Games"], stats["Calls that were false"]) == ("1", "50.0%")
    assert charts["look-alikes"] == {"pocket T-shirt and striped T-shirt": 2}
    assert charts["calls"]["Missed, and won the game"] == 1


def test_filters(empty_database, analyst):
    assert "No game has finished yet" in analyst.get("/analytics/").text
    tables = [finished_race(at=NOON), finished_race(variant=True), finished_race(players=3)]
    store_games([table.steps for table in tables])
    for filters, games in (
        ({"players": "", "variant": "", "since": " "}, "3"),
        ({"players": 3}, "1"),
        ({"variant": "true"}, "1"),
        ({"variant": "false"}, "2"),
        ({"since": "10 March 2024", "until": "10 March 2024"}, "1"),
        ({"since": "11 March 2024"}, "2"),
    ):
        assert shown(analyst, **filters)[0]["Games"] == games
    assert len(shown(analyst)[1]["games"]) <= 92
    assert "No finished game matches" in analyst.get("/analytics/?play=simulated").text


def test_a_bad_date_is_kept_as_text_and_refused_with_the_form_to_use(analyst):
    page = analyst.get("/analytics/", {"since": "<b>soon"})
    assert page.status_code == 400
    assert "“&lt;b&gt;soon” is not a date. Write it as 2026-03-31" in page.text


@pytest.mark.parametrize("highest", [0.3, 1, 3, 5, 9, 10, 11, 99.5, 1234, 5_000_000])
def test_the_axis_ends_at_or_a_little_above_the_highest_bar(highest):
    chart = Chart("id", "", "", [Bar("", highest, "")], ("", ""))
    assert highest <= chart.top <= max(2, 1.5 * highest)
