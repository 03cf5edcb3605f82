import csv
import json
import re
import sys
from datetime import datetime

import psycopg
import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from pyarrow import parquet

from games.log.bulk import store_games
from games.log.projections import runner
from replays.analytics import selection
from replays.analytics.export import files, formats
from replays.analytics.export.bookmark import open_bookmark
from replays.analytics.logins import owner_connection
from replays.analytics.schema import VIEWS
from replays.analytics.spreadsheets import defused, defused_in_sql
from replays.moderation.models import Report
from tests.games.parties.guests import party_around
from tests.support.disputes import Person, dispute, finish_falsely, rule

from .scenes import finished_race, folded_rows, from_json, race


def read_jsonl(file):
    return [from_json(json.loads(line)) for line in file.read_text().splitlines()]


def read_csv(file):
    def value(name, text):
        if name == "at":
            return datetime.fromisoformat(text)
        is_text = name in ("game_id", "kind", "player", "played_by", "card", "garment")
        return text if is_text or name in ("action", "refusal") else json.loads(text)

    rows = csv.DictReader(file.read_text().splitlines())
    return [{name: value(name, text) if text else None for name, text in r.items()} for r in rows]


def read_parquet(file):
    return [r | {"data": json.loads(r["data"])} for r in parquet.read_table(file).to_pylist()]


READERS = {"jsonl": read_jsonl, "csv": read_csv, "parquet": read_parquet}


def export(file, *flags):
    call_command("export", f"--output={file}", *map(str, flags))
    return file


def stop(*_):
    raise KeyboardInterrupt


@pytest.mark.parametrize("format", READERS)
def test_each_format_agrees_with_the_fold(world, tmp_path, format, monkeypatch):
    monkeypatch.setattr(selection, "BATCH", 1)
    games = ",".join([*world.ids, world.live.game])
    file = export(tmp_path / f"events.{format}", "--game", games)
    assert READERS[format](file) == folded_rows(*world.finished)
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("format", READERS)
def test_an_empty_export_can_be_read(database, tmp_path, format):
    assert READERS[format](export(tmp_path / f"none.{format}", "--until", "1999")) == []


def test_the_command_needs_no_other_flag(empty_database, piles, tmp_path):
    table = finished_race()
    store_games([table.steps, race().steps])
    done = piles("export", "--format", "jsonl", "--output", tmp_path / "events")
    assert done.returncode == 0, done.stderr
    assert read_jsonl(tmp_path / "events") == folded_rows(table.steps)
    assert piles("export", "--format=jsonl", "-o", "-").stdout == (tmp_path / "events").read_text()


@pytest.mark.parametrize("view", VIEWS)
def test_every_table_can_be_exported_and_filtered(world, tmp_path, view):
    table = world.overruled
    filters = ("--table", view, "--game", table.game, "--since", "yesterday")
    query = f"SELECT FROM analytics.{view} WHERE game_id = '{table.game}'"
    count = owner_connection().execute(query).rowcount
    assert parquet.read_table(export(tmp_path / "a.parquet", *filters)).num_rows == count > 0
    assert len(export(tmp_path / "a.csv", *filters).read_text().splitlines()) == count + 1
    assert not export(tmp_path / "a.jsonl", *filters, "--player", "0" * 16).read_text()


def test_postgres_defuses_formulas_as_python_does(database):
    for text in ("=A1", " +1", "-1", "@x", "\t=1", "plain", "a=b", ""):
        query = f"SELECT {defused_in_sql('cell')} FROM (SELECT %s::text) t (cell)"
        assert owner_connection().execute(query, [text]).fetchone() == (defused(text),)
    assert defused("=A1") == "'=A1"


def test_a_csv_export_defuses_text(empty_database, tmp_path):
    store_games([finished_race(players=["=1+1", "@b"]).steps])
    players = {row["player"] for row in read_csv(export(tmp_path / "events.csv"))}
    assert players == {None, "'=1+1", "'@b"}


@pytest.mark.parametrize("format", READERS)
def test_an_interrupted_export_leaves_the_old_file_alone(world, tmp_path, monkeypatch, format):
    file = tmp_path / f"events.{format}"
    file.write_text("old")
    monkeypatch.setattr(formats.FORMATS[format], "write", stop)
    with pytest.raises(KeyboardInterrupt):
        export(file, "--game", world.ids[0])
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "old")


def test_a_bookmark_gives_each_event_once_despite_late_commits(empty_database, tmp_path, commit):
    early, late, last = finished_race(), race(at=1_700_000_000_000), finished_race()
    store_games([early.steps, late.steps])
    nights = []

    def night():
        file = export(tmp_path / f"{len(nights)}.jsonl", "--bookmark", tmp_path / "mark")
        nights.append(read_jsonl(file))
        return nights[-1]

    assert night() == folded_rows(early.steps)
    with psycopg.connect(settings.DATABASE_URL) as slow:
        stored = len(late.steps)
        commit(finish_falsely(late), stored, slow)
        store_games([last.steps])
        assert night() == folded_rows(last.steps)
    assert night() == folded_rows(late.steps)
    stored = len(early.steps)
    rule(early, dispute(early), Person(None, "Mo"), "void")
    commit(early, stored)
    assert [row["kind"] for row in night()] == ["dispute_opened", "dispute_ruled"]
    assert night() == []


def test_a_bookmark_loses_no_game_that_has_only_just_ended(empty_database, tmp_path, commit):
    def rows(view, name, bookmark=True):
        flags = ("--bookmark", tmp_path / view) if bookmark else ()
        return export(tmp_path / f"{view}-{name}.jsonl", "--table", view, *flags).read_text()

    table = race()
    party_around(table)
    store_games([table.steps])
    stored = len(table.steps)
    dispute(finish_falsely(table))
    commit(table, stored)
    first = {view: rows(view, "first") for view in VIEWS if view != "reports"}
    with pytest.raises(CommandError, match="would miss new reports"):
        rows("reports", "first")
    runner.catch_up()
    for view in first:
        assert first[view] + rows(view, "second") == rows(view, "all", bookmark=False) != ""


def test_every_time_has_the_same_width(empty_database, tmp_path, analyst):
    store_games([finished_race(at=1_700_000_000_000).steps])
    query = {"sql": "SELECT at FROM events"}
    for text in (
        export(tmp_path / "events.csv").read_text(),
        export(tmp_path / "events.jsonl").read_text(),
        analyst.get("/api/analytics/events/").text,
        analyst.post("/api/analytics/query/csv/", query, "application/json").text,
    ):
        times = re.findall(r"2023-11-14[ T]([\d:.+]+)", text)
        assert times[0] == "22:13:20.000000+00:00"
        assert set(map(len, times)) == {len(times[0])}


@pytest.mark.parametrize("renames_before_the_stop", [0, 1])
def test_a_stop_around_the_commit_loses_and_repeats_nothing(
    world, tmp_path, monkeypatch, renames_before_the_stop
):
    flags = ("--bookmark", tmp_path / "mark", "--game", world.overruled.game)
    steps = iter([files.publish] * renames_before_the_stop + [stop])
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(files, "publish", lambda *paths: next(steps)(*paths))
        export(tmp_path / "1.jsonl", *flags)
    assert not list(tmp_path.glob("*.jsonl"))
    export(tmp_path / "2.jsonl", *flags)
    rows = [row for file in sorted(tmp_path.glob("*.jsonl")) for row in read_jsonl(file)]
    assert rows == folded_rows(world.overruled.steps)


def test_a_bookmark_refuses_what_would_lose_or_repeat_events(world, tmp_path):
    mark = tmp_path / "mark"
    flags = ("--bookmark", mark, "--game", world.ids[0], "--since", "2020")
    first = export(tmp_path / "1.csv", *flags)
    with pytest.raises(CommandError, match="exists"):
        export(first, *flags)
    with pytest.raises(CommandError, match="other filters"):
        export(tmp_path / "2.csv", "--bookmark", mark)
    with pytest.raises(CommandError, match="not a bookmark"):
        export(tmp_path / "2.csv", "--bookmark", first)
    other = tmp_path / "other"
    with open_bookmark(other, selection.Selection()), pytest.raises(CommandError, match="Another"):
        export(tmp_path / "2.csv", "--bookmark", other)
    assert read_csv(export(tmp_path / "2.csv", *flags)) == []


@pytest.mark.parametrize(
    ("name", "flags", "message"),
    [
        ("a.xlsx", (), "Choose a --format"),
        ("missing/a.csv", (), "no folder"),
        ("a.csv", ("--since", "1/2/2026"), "--since: .* 2026-03-31"),
        *(
            ("a.csv", (f"--{n}", ""), f"--{n}: .* empty")
            for n in ("game", "kind", "player", "since")
        ),
        ("a.csv", ("--game", " , "), "--game: .* empty"),
        ("a.csv", ("--table", "games", "--kind", "card_taken"), "--kind filters events"),
    ],
)
def test_bad_flags_are_named(database, tmp_path, name, flags, message):
    with pytest.raises(CommandError, match=message):
        export(tmp_path / name, *flags)


def test_parquet_without_pyarrow_says_what_to_install(database, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(CommandError, match="pip install pyarrow"):
        export(tmp_path / "events.parquet")
    assert not list(tmp_path.iterdir())


def with_times(row):
    times = {name: text for name, text in row.items() if text and re.search("(^|_)at$", name)}
    return row | {name: datetime.fromisoformat(text) for name, text in times.items()}


def test_json_lines_are_what_postgres_makes_of_each_row(empty_database, tmp_path):
    table = finished_race(players=['a"b\\c\n', "é\x01"])
    dispute(table)
    party_around(table)
    store_games([table.steps])
    Report.objects.create(game_id=table.game, seat=0, player=table.players[0], reason="name")
    for view in VIEWS:
        lines = export(tmp_path / "rows.jsonl", "--table", view).read_text().splitlines()
        query = f"SELECT to_json(line) FROM analytics.{view} line ORDER BY {VIEWS[view].order}"
        rows = [row for (row,) in owner_connection().execute(query)]
        assert [with_times(json.loads(line)) for line in lines] == list(map(with_times, rows))
        assert lines
