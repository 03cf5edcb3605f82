from collections import Counter
from datetime import UTC, datetime

import pytest

from games.log.bulk import store_games
from games.log.measures import reaction_ms
from games.rules import commands as c
from games.rules import events as e
from replays.analytics.dashboard.chart import Bar, Chart, Histogram
from replays.analytics.examples import EXAMPLES
from replays.analytics.logins import owner_connection
from tests.support.disputes import Person, dispute, rule
from tests.support.table import Table, card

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
    takes = [ms for event in events if (ms := reaction_ms(event)) is not None]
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


def test_people_only_counts_no_move_of_a_stand_in(empty_database, analyst):
    table = Table(3).start()
    table.do(c.Leave(table.players[1]))
    table.act(0, "pick_up", pile=0)
    table.act(0, "discard", card=card(0))
    table.wait(500)
    wanted = table.state.centre[0]
    table.record(
        [
            e.PilePickedUp(seat=1, by="stand_in", pile=0),
            e.CardDiscarded(seat=1, by="stand_in", card=card(6), slot=5),
            e.CardTaken(seat=1, by="stand_in", card=wanted, slot=0, reaction_ms=500),
        ]
    )
    assert table.act(0, "take", card=wanted)[0].margin_ms is not None
    table.act(0, "take", card=card(0))
    table.act(0, "put_down")
    table.call(0)
    table.record([e.ActionRefused(seat=1, by="stand_in", action="call", code="too_late")])
    store_games([table.steps])

    stats, charts = shown(analyst)
    assert (stats["Events"], stats["Calls that were false"]) == (str(len(table.steps)), "50.0%")
    assert sum(charts["margins"].values()) == sum(charts["reactions"].values()) == 1
    stats, charts = shown(analyst, play="people")
    assert (stats["Events"], stats["Calls that were false"]) == (str(len(table.steps) - 4), "0.0%")
    assert sum(charts["margins"].values()) == sum(charts["reactions"].values()) == 0
    assert list(charts["seats"]) == ["seat 0", "seat 2"]
    callers = owner_connection().execute("SELECT played_by FROM analytics.calls ORDER BY seq")
    assert callers.fetchall() == [("person",), ("stand_in",)]


def test_the_median_length_is_that_of_the_first_example(empty_database, analyst):
    tables = [Table(idle_rule=False).start() for _ in range(3)]
    for table, seconds in zip(tables, (10, 20), strict=False):
        table.wait(seconds * 1000)
        table.call(0)
    tables[2].wait(40 * 60_000)
    store_games([tables[2].steps])
    assert shown(analyst)[0]["Median length"] == "None"
    store_games([table.steps for table in tables[:2]])
    stats, charts = shown(analyst)
    assert (stats["Games"], stats["Median length"]) == ("3", "0:15.0")
    assert sum(charts["length"].values()) == 2
    assert owner_connection().execute(next(iter(EXAMPLES.values()))).fetchall() == [(2, 2, 15)]


def test_a_histograms_areas_are_its_counts():
    bars = [Bar("", 10, "", span=(0, 1)), Bar("", 30, "", span=(1, 4)), Bar("4 s or more", 7, "7")]
    chart = Histogram("id", "", "", bars, ("Time", "Takes"), x_unit="s")
    shapes = [(shape["x"], shape["width"], shape["size"]) for shape in chart.shapes()]
    assert shapes == [(0, 25, 100), (25, 75, 100)]
    assert chart.scale == "Height is takes per 1 s. Not drawn: 7 at 4 s or more."


@pytest.mark.parametrize("query", ["game=", "player=0123456789abcdef"])
def test_a_filter_that_the_page_lacks_is_refused(analyst, query):
    page = analyst.get(f"/analytics/?{query}")
    assert (page.status_code, "no such filter" in page.text) == (400, True)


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
