"""Analysts read the very figures that players are shown."""

from msgspec.structs import asdict

from games.log.measures import clock_ms
from replays.analytics.examples import EXAMPLES
from replays.review.figures import measures
from replays.review.review import review

from .test_schema import rows


def test_moves_takes_and_reviews(world, analyst_db):
    for steps in world.finished:
        _, found, moves, takes = review(steps)
        seats = [asdict(measures(each.counts)) | asdict(each.counts) for each in found.seats]
        for view, expected in (
            ("moves", map(asdict, moves)),
            ("takes", map(asdict, takes)),
            ("reviews", seats),
        ):
            for row, own in zip(rows(analyst_db, view, [steps[0].game]), expected, strict=True):
                shared = row.keys() & own.keys()
                assert len(shared) >= 4
                assert {name: row[name] for name in shared} == {name: own[name] for name in shared}


def test_the_example_finds_when_the_winner_took_the_lead(world, analyst_db):
    steps = world.bots[0]
    end, since = steps[-1].state, None
    scores = {}
    for step in steps:
        if step.event.kind in ("play_started", "card_taken"):
            whole = (seat for seat in step.state.seated() if sum(map(len, seat.piles)) == 24)
            scores |= {seat.number: seat.cards_in_place for seat in whole}
            rivals = max(score for seat, score in scores.items() if seat != end.winner)
            since = (since or clock_ms(step.state)) if scores[end.winner] > rivals else None
    query = EXAMPLES["When does the eventual winner take the lead?"]
    query = query.replace("WHERE", "WHERE game_id = %s AND")
    [row] = analyst_db.execute(query, [steps[0].game])
    percent = 100 * since / end.result.duration_ms
    assert row["ahead_for_good_at_percent"] == round(percent)


def test_takes_agree_with_the_events(world, analyst_db):
    columns = "game_id, seq, seat, player, played_by, reaction_ms"
    events = rows(analyst_db, "events", world.ids, f"{columns}, kind")
    takes = [row for row in events if row.pop("kind") == "card_taken"]
    assert rows(analyst_db, "takes", world.ids, columns) == takes != []
