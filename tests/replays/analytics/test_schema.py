"""The views agree with the fold."""

from games.log.bulk import store_games
from games.log.records import time_of
from games.rules import events as e
from replays.analytics.logins import owner_connection
from replays.analytics.schema import VIEWS
from replays.analytics.schema.catalogue import fields_of
from tests.support.disputes import dispute, finish_falsely, rule

from .scenes import folded_rows, race


def rows(database, view, games, columns="*"):
    order = VIEWS[view].order
    query = f"SELECT {columns} FROM {view} WHERE game_id = ANY(%s) ORDER BY game_id, {order}"
    return database.execute(query, [games]).fetchall()


def values(*arguments):
    return [tuple(row.values()) for row in rows(*arguments)]


def in_order(world):
    return sorted(world.finished, key=lambda steps: steps[0].game)


def test_events(world, analyst_db):
    assert rows(analyst_db, "events", world.ids) == folded_rows(*world.finished)


def test_a_seat_that_changed_hands_names_each_of_its_players(world, analyst_db):
    found = rows(analyst_db, "events", [world.lobby.game])
    assert len({row["player"] for row in found if row["seat"] == 1}) == 2


def test_games(world, analyst_db):
    columns = "game_id, players, bots, simulated, winner, original_winner, duration_ms, last_seq"
    assert values(analyst_db, "games", world.ids, f"{columns}, last_event_at") == [
        (
            last.game,
            len(list(last.state.seated())),
            sum(bool(seat.bot) for seat in last.state.seated()),
            last.state.simulated,
            last.state.winner,
            last.state.result.winner,
            last.state.result.duration_ms,
            last.state.seq,
            time_of(last.record.ticket),
        )
        for *_, last in in_order(world)
    ]


def test_seats(world, analyst_db):
    assert values(analyst_db, "seats", world.ids, "seat, player, bot_level, sets, won") == [
        (seat.number, seat.player, seat.bot, seat.sets, last.state.winner == seat.number)
        for *_, last in in_order(world)
        for seat in last.state.seated()
    ]


def test_rulesets_and_places(world, analyst_db):
    heads = [steps[-1].state for steps in in_order(world)]
    assert values(analyst_db, "games", world.ids, "ruleset") == [(s.ruleset.number,) for s in heads]
    overruled = values(analyst_db, "seats", [world.overruled.game], "place, cards_in_place")
    assert overruled == [(2, 22), (1, 24)]


def test_calls(world, analyst_db):
    assert values(analyst_db, "calls", world.ids, "seq, seat, player, outcome, is_false") == [
        (call.seq, call.seat, last.state.seat(call.seat).player, call.outcome, bool(call.mixed))
        for *_, last in in_order(world)
        for call in sorted(last.state.calls, key=lambda call: call.seq)
    ]


def test_deals(world, analyst_db):
    expected = []
    for steps in in_order(world):
        for state in (step.state for step in steps if isinstance(step.event, e.CardsDealt)):
            expected += [
                (seat.number, number, place, card)
                for seat in state.seated()
                for number, pile in enumerate(seat.piles)
                for place, card in enumerate(pile)
            ]
            expected += [(None, None, place, card) for place, card in enumerate(state.centre)]
    assert values(analyst_db, "deals", world.ids, "seat, pile, place, card") == expected


def test_grabs(world, analyst_db):
    expected = [
        (step.record.seq, step.event.rival, step.event.seat, step.event.margin_ms)
        for steps in in_order(world)
        for step in steps
        if getattr(step.event, "code", None) == "card_gone" and step.event.rival is not None
    ]
    assert len(expected) > 1
    assert values(analyst_db, "grabs", world.ids, "seq, winner, loser, margin_ms") == expected


def test_a_grab_shows_both_links(world, analyst_db):
    [grab] = rows(analyst_db, "grabs", [world.overruled.game])
    assert [grab["winner_player"], grab["loser_player"]] == world.overruled.players
    assert (grab["winner_rtt_ms"], grab["winner_hold_ms"]) == (10, 100)
    assert (grab["loser_rtt_ms"], grab["loser_hold_ms"]) == (110, 0)
    assert (grab["margin_ms"], grab["winner_seq"]) == (40, grab["seq"] - 1)


def test_mixups(world, analyst_db):
    assert values(
        analyst_db, "mixups", [world.overruled.game], "garment, odd_garment, look_alike"
    ) == [
        ("tshirt-striped", "tshirt-pocket", True),
        ("tshirt-pocket", "tshirt-striped", True),
    ]


def test_disputes_come_without_words_or_names(world, analyst_db):
    [row] = rows(analyst_db, "disputes", [world.overruled.game])
    assert (row["dispute_id"], row["decision"], row["winner"]) == (world.dispute, "award", 1)
    assert row["moderator"].startswith("moderator-")
    everything = str([rows(analyst_db, view, [world.overruled.game]) for view in VIEWS])
    assert "SECRET" not in everything
    assert world.moderator.pseudonym not in everything
    assert "'Mo'" not in everything


def test_a_game_appears_as_it_ends_and_changes_as_a_ruling_commits(world, analyst_db, commit):
    table = race()
    store_games([table.steps])

    def seen():
        return values(analyst_db, "games", [table.game], "winner, changed_by_ruling")

    assert seen() == []
    stored = len(table.steps)
    commit(finish_falsely(table), stored)
    assert seen() == [(0, False)]
    stored = len(table.steps)
    rule(table, dispute(table), world.moderator, "void")
    commit(table, stored)
    assert seen() == [(None, True)]
    assert rows(analyst_db, "events", [table.game]) == folded_rows(table.steps)


def test_a_stand_in_is_flagged(analyst_db):
    table = race()
    table.disconnect(1)
    table.wait(21_000)
    table.wait(31 * 60_000)
    store_games([table.steps])
    assert rows(analyst_db, "seats", [table.game])[1]["had_stand_in"]
    assert rows(analyst_db, "games", [table.game])[0]["stand_ins"] >= 1


def test_the_database_has_every_column_with_its_comment(database):
    for name, view in VIEWS.items():
        found = [(field.name, field.comment) for field in fields_of(owner_connection(), name)]
        assert found == [(column.name, column.comment) for column in view.columns]


def test_every_column_has_a_type_that_the_exports_know(database):
    types = {field.type for name in VIEWS for field in fields_of(owner_connection(), name)}
    assert types == {"uuid", "smallint", "integer", "boolean", "text", "timestamptz", "jsonb"}


def test_an_award_to_the_tables_own_winner_is_no_change(world, analyst_db):
    for winner, changed in ((0, False), (1, True)):
        table = finish_falsely(race())
        rule(table, dispute(table), world.moderator, "award", winner)
        store_games([table.steps])
        found = values(analyst_db, "games", [table.game], "ruling, changed_by_ruling")
        assert found == [("award", changed)]
