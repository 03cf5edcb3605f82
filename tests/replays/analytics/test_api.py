import pytest

from replays.analytics import paging, selection

from .scenes import folded_rows, from_json


def read_all(client, **filters):
    page, rows = client.get("/api/analytics/events/", filters).json(), []
    while True:
        rows += map(from_json, page["results"])
        if not page["next"]:
            return rows
        page = client.get(page["next"]).json()


def test_pages_agree_with_the_fold_and_leave_out_a_live_game(world, analyst, monkeypatch):
    monkeypatch.setattr(paging, "GAMES_AT_ONCE", 2)
    monkeypatch.setattr(selection, "BATCH", 300)
    games = [*world.ids, world.live.game]
    assert read_all(analyst, game=games, limit=400) == folded_rows(*world.finished)


def test_a_full_last_page_has_no_next(world, analyst):
    filters = {"game": world.lobby.game, "limit": len(world.lobby.steps)}
    assert analyst.get("/api/analytics/events/", filters).json()["next"] is None


def test_filters_as_people_type_them(world, analyst):
    player = world.overruled.players[1]
    link = f" https://example.org/replays/{world.overruled.game.upper()}/?seq=3 "
    mine = [row for row in folded_rows(world.overruled.steps) if row["player"] == player]
    assert read_all(analyst, player=player.upper(), limit=7) == mine
    assert read_all(analyst, game=link, player=player, kind="Card Taken, action-refused") == [
        row for row in mine if row["kind"] in ("card_taken", "action_refused")
    ]


def test_a_period_includes_its_start_and_not_its_end(world, analyst):
    rows = folded_rows(world.bots[0])
    since, until = rows[30]["at"], rows[90]["at"]
    found = read_all(analyst, game=rows[0]["game_id"], since=since.isoformat(), until=str(until))
    assert found == [row for row in rows if since <= row["at"] < until]


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"kind": "card_take"}, "Did you mean card_taken?"),
        ({"game": "x' OR true"}, "is not a game's id"),
        ({"player": "Ada"}, "is not a pseudonym"),
        ({"since": "03/04/2026"}, "either number could be the month"),
        ({"since": "2026-02-02", "until": "2026-02-01"}, "ends before it starts"),
        ({"after": "nowhere"}, "GAME_ID:SEQ"),
        *(
            ({name: ""}, "is empty")
            for name in ("game", "kind", "player", "since", "until", "after")
        ),
        ({"kind": ["card_taken", " , "]}, "is empty"),
        ({"limit": 5001}, "5000"),
        ({"kinds": "card_taken"}, "no such filter"),
        ({"kind": "\0"}, "NUL character"),
    ],
)
def test_bad_filters_are_named(analyst, filters, message):
    answer = analyst.get("/api/analytics/events/", filters)
    assert answer.status_code == 400
    assert message in answer.content.decode()
