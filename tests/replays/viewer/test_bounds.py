"""Long games come in pages, and answers are made once. Here a page is a few events long."""

import gzip
import json
import re

import pytest
from django.test import Client

from games.log.bulk import store_games
from piles_backend.server.turns import Turns
from replays.viewer import api, download, game_file, recording
from tests.games.accounts.people import guest
from tests.support.table import Table, card, sorted_deal

from . import scripts
from .stored import fetch, get, store

pytestmark = pytest.mark.usefixtures("database")

PAGE = 7


def make_games_long(monkeypatch):
    for module in (api, recording):
        monkeypatch.setattr(module, "PAGE_EVENTS", PAGE)


def pages_of(game, route, **query):
    pages = [fetch(game, route, after=0, **query)]
    while pages[-1]["next"]:
        pages.append(Client().get(pages[-1]["next"]).json())
    return pages


@pytest.mark.parametrize("eyes", [{}, {"seat": 1}])
def test_the_pages_of_a_timeline_add_up_to_the_whole(monkeypatch, eyes):
    game = store(scripts.dispute(scripts.eventful()))
    whole = fetch(game, "timeline", **eyes)
    assert whole["next"] is None
    make_games_long(monkeypatch)
    pages = pages_of(game, "timeline", **eyes)
    assert max(len(page["moments"]) for page in pages) == PAGE
    for part in ("moments", "calls", "absences"):
        assert [each for page in pages for each in page[part]] == whole[part] != []
    for n, line in enumerate(whole["progress"]["lines"]):
        points = [each for page in pages for each in page["progress"]["lines"][n]["points"]]
        assert points == line["points"]
    assert fetch(game, "timeline", after=10**12)["moments"] == []


@pytest.mark.parametrize("eyes", [{}, {"seat": 1}])
def test_the_pages_of_a_journey_add_up_to_the_whole(monkeypatch, eyes):
    game = store(scripts.bots())
    cards = fetch(game, "timeline")["cards"][::19]
    whole = [fetch(game, "journey", card=card, **eyes)["stops"] for card in cards]
    monkeypatch.setattr(api, "PAGE_EVENTS", 70)
    paged = [pages_of(game, "journey", card=card, **eyes) for card in cards]
    assert len(paged[0]) > 2
    assert [[stop for page in pages for stop in page["stops"]] for pages in paged] == whole


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_a_long_file_is_streamed_with_the_same_bytes(monkeypatch):
    game = store(scripts.dispute(scripts.eventful()))
    whole = get(game, "file")
    monkeypatch.setattr(download, "PAGE_EVENTS", PAGE)
    monkeypatch.setattr(download, "CHUNK_EVENTS", 3)
    streamed = get(game, "file")
    assert streamed.streaming
    assert b"".join(streamed) == whole.content
    assert game_file.check(whole.content)[0].sealed
    known = {"If-None-Match": whole["ETag"]}
    assert Client().get(f"/api/replays/{game}/file/", headers=known).status_code == 304


def test_an_etag_follows_the_reader_the_language_a_name_and_a_ruling():
    ada = guest("Ada")
    table = scripts.eventful([each.pseudonym for each in (ada, guest("Ben"), guest("Cy"))])
    game, played = store(table), len(table.steps)
    url = f"/api/replays/{game}/timeline/"
    first = Client().get(url)
    known = {"If-None-Match": first["ETag"]}
    assert Client().get(url, headers=known).status_code == 304
    packed = Client().get(url, headers={"Accept-Encoding": "gzip"})
    assert json.loads(gzip.decompress(packed.content)) == first.json()
    assert Client().get(url, headers=known | {"Accept-Language": "de"}).status_code == 200

    own = get(game, "timeline", ada)
    assert "Ada" in own.text
    assert "Ada" not in Client().get(url).text
    ada.name = "Augusta"
    ada.save()
    renamed = get(game, "timeline", ada)
    assert "Augusta" in renamed.text
    assert len({first["ETag"], own["ETag"], renamed["ETag"]}) == 3

    store_games([scripts.dispute(table).steps[played:]])
    assert "by a ruling" in Client().get(url, headers=known).json()["summary"]


def test_a_full_line_refuses_only_new_work_on_long_games(monkeypatch):
    short, long = store(scripts.never_dealt()), store(scripts.eventful())
    for module in (api, recording):
        monkeypatch.setattr(module, "PAGE_EVENTS", 20)
    kept = fetch(long, "timeline")
    monkeypatch.setattr(recording, "LONG", recording.LONG._replace(turns=Turns(0, 0)))
    refused = get(long, "frames")
    assert (refused.status_code, refused["Retry-After"]) == (503, "1")
    assert fetch(long, "timeline") == kept
    assert get(short, "frames").status_code == 200


def test_a_games_calls_come_in_pages_and_a_link_finds_its_own():
    ada = guest("Ada")
    table = Table([ada.pseudonym, "other"], sorted_deal((card(0, 3), card(1, 3))), ruleset=1)
    table.start().turn_up(0, range(2, 6))
    for _ in range(60):
        table.turn_up(0, (0, 1)).act(0, "call")
        table.wait(1)
    table.call(1)
    table.wait(1)
    client, url = Client(), f"/games/{store(table)}/disputes/"
    client.force_login(ada)

    def listed(**query):
        return [*map(int, re.findall(r'id="call-(\d+)"', client.get(url, query).text))]

    calls = [call.seq for call in table.state.calls]
    assert len(calls) == 61
    assert listed() == listed(call=calls[55], page=1) == calls[:50]
    assert listed(page=2) == listed(call=calls[50]) == calls[50:]
