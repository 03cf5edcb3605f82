"""Times pages and their REST routes, each on a small and a ten times larger input.

    python -m benchmarks.features [reports] [daily] [long_games] [profile] [party] [first_loads]

It uses a temporary data folder, and removes it. Most games in it are copies of a few real ones.
Exits 1 if a first load is too heavy.
"""

# The import of `waits` comes first, because it sets Django up.
from benchmarks.waits import RUNS, serving, show, spread  # isort: skip

import json
import sys
import time
from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import partial
from itertools import pairwise, product
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Model
from playwright.sync_api import sync_playwright

from benchmarks.replays import SIZES, long_game
from games.accounts.models import Player
from games.log.models import Event, Game, Seat
from games.parties.log import Head, append
from games.parties.models import Score
from games.parties.rules import events as e
from games.ratings.models import RatedSeat
from piles_backend.server.services import migrate, running_services
from replays.moderation.models import Report
from replays.practice.daily import today
from replays.practice.models import Try
from replays.practice.tries import make_dare
from replays.review.models import ReviewedSeat
from tests.browser import sitting
from tests.games.ratings.quick import QuickTable
from tests.replays.practice.games import daily_game
from tests.support.chromium import system_chromium
from tests.support.disputes import Person, people, stored
from tests.support.servers import Server
from tests.support.table import card

PARTY_ROUNDS = 10
HEAVIEST_LOAD = 200_000

COPY = """
    INSERT INTO {table} SELECT copied.*
    FROM {table} original, jsonb_array_elements(%s) edit,
        jsonb_populate_record(original, edit) copied
    WHERE original.{game} = %s
"""


def copies(game: str, changes: Iterable[dict[str, Any]], *more: type[Model]) -> list[str]:
    """New games with a stored game's rows in `Game`, `Seat` and `more`, some columns changed."""
    ids = {str(uuid4()): change for change in changes}
    rows = json.dumps([{"id": id, "game_id": id, **ids[id]} for id in ids], default=str)
    with connection.cursor() as cursor:
        for model in (Game, Seat, *more):
            key = "id" if model is Game else "game_id"
            cursor.execute(COPY.format(table=model._meta.db_table, game=key), [rows, game])
    Seat.objects.filter(bot__isnull=False, player__isnull=False).update(player=None)
    return list(ids)


def crowd(count: int) -> list[str]:
    """The pseudonyms of new accounts."""
    accounts = (Player(username=uuid4().hex, name=f"Guest {n}") for n in range(count))
    return [each.pseudonym for each in Player.objects.bulk_create(accounts, 5000)]


def usual_game(players: Sequence[Person]) -> str:
    """Rated and reviewed, with four seats and about 800 events."""
    table = QuickTable(*players)
    for n in range(200):
        table.at += 500
        table.swap(n % 4, 0, card(n % 4 * 6), card(n % 4 * 6))
    table.call(0)
    return stored(table).game


def heading(words: str) -> None:
    connection.cursor().execute("ANALYZE")
    print(words)


def ask(label: str, requests: Iterable[tuple[Person, str, Any]]) -> None:
    """Each is who asks, the path, and a body to post or None. Pages get a session's cookie."""
    times = []
    for person, path, body in requests:
        is_page = not path.startswith("/api/")
        session = is_page and person.client.cookies["sessionid"].value
        headers = {"Cookie": f"sessionid={session}"} if session else {}
        started = time.perf_counter()
        answer = person.request("GET" if body is None else "POST", path, body, headers=headers)
        times.append(time.perf_counter() - started)
        answer.raise_for_status()
    show(f"  {label}", f"{spread(times)}, {len(answer.content) / 1000:.1f} KB")


def read(label: str, person: Person, page: str, route: str) -> None:
    for interface, path in ("page", page), ("REST", route):
        ask(f"{label}, {interface}", [(person, path, None)] * RUNS)


def reports(server: Server) -> None:
    """That many are about one player, at four a game, and as many again about one player each."""
    moderator = Person(server, "Mia", "moderator")
    accused, filer, *rivals = players = people(server, "Ada", "Ben", "Cy", "Di")
    original = usual_game(players)
    for before, count in pairwise((0, 100, 1000)):
        games = copies(original, [{}] * ((count - before) // 4), Event)
        Report.objects.bulk_create(
            Report(game_id=game, seat=0, player=accused.pseudonym, reporter=by.player, reason=why)
            for game, by, why in product(games, rivals, ("script", "spoiling"))
        )
        Report.objects.bulk_create(
            Report(game_id=games[0], seat=0, player=player, reporter=filer.player, reason="name")
            for player in crowd(count - before)
        )
        heading(f"{count:,} reports about one player, and {count:,} about others")
        form = {"seat": 0, "reason": "name"}
        ask("filing one", ((filer, f"/api/games/{game}/reports/", form) for game in games[:RUNS]))
        read("the queue", moderator, "/moderation/", "/api/moderation/reports/")
        page = f"/moderation/players/{accused.pseudonym}/"
        read("the player's reports", moderator, page, f"/api{page}reports/")


def daily(server: Server) -> None:
    """Ada has a day in her streak for every ten tries, and has dared everyone to her deal."""
    ada = Person(server, "Ada")
    game = daily_game(ada, seconds=200).game
    dare = make_dare(game, ada.player)
    for before, count in pairwise((0, 1000, 10_000)):
        players = crowd(count - before)
        times = [{"player_id": p, "duration_ms": 60_000 + 53 * n} for n, p in enumerate(players)]
        copies(game, times)
        days = (today() - timedelta(n + 1) for n in range(before // 10, count // 10))
        copies(game, ({"daily": day, "source": day} for day in days))
        dared = copies(game, (each | {"origin": "dare", "source": dare.id} for each in times))
        Try.objects.bulk_create(
            Try(game_id=id, player_id=player, seat=0, deal=dare.deal, source=dare.id)
            for id, player in zip(dared, players, strict=True)
        )
        heading(f"{count:,} tries of the daily deal, and as many of a dare")
        newcomers = people(server, *["Ben"] * RUNS)
        ask("starting it", ((each, "/api/daily/", {}) for each in newcomers))
        read(f"the chart, and a streak of {count // 10:,}", ada, "/daily/", "/api/daily/")
        read("tries side by side", ada, f"/replays/{game}/tries/", f"/api/replays/{game}/tries/")


def long_games(server: Server) -> None:
    """A cold game is new to the server, and its review has not been stored yet."""
    ada = Person(server, "Ada")
    for events in SIZES:
        game = stored(long_game(events, seed=0)).game
        for_page, for_rest, to_play = (copies(game, [{}] * RUNS, Event) for _ in range(3))
        heading(f"A game of {events:,} events")
        review = "/replays/{}/review/?seat=0".format
        ask("a cold review, page", ((ada, review(each), None) for each in for_page))
        ask("a cold review, REST", ((ada, f"/api{review(each)}", None) for each in for_rest))
        read("a stored review", ada, review(game), f"/api{review(game)}")
        play, half = "/api/replays/{}/play/".format, {"seat": 0, "seq": events // 2}
        ask("play from here, cold", ((ada, play(each), half) for each in to_play))
        moments = ({"seat": seat, "seq": events // 3} for seat in range(RUNS))
        ask("play from here, in an open replay", ((ada, play(to_play[-1]), m) for m in moments))


def profile(server: Server) -> None:
    for count in 100, 1000:
        ada, *_ = players = people(server, "Ada", "Ben", "Cy", "Di")
        game = usual_game(players)
        ended = Game.objects.get(id=game).ended_at
        earlier = (
            {"ended_at": ended - timedelta(hours=n), "position": -n} for n in range(1, count)
        )
        copies(game, earlier, RatedSeat, ReviewedSeat)
        assert ReviewedSeat.objects.filter(player=ada.pseudonym, typical=True).count() == count
        assert RatedSeat.objects.filter(player=ada.pseudonym).exclude(change=None).count() == count
        heading(f"{count:,} rated and reviewed games")
        read("the profile", ada, "/profile/", "/api/me/")
        ask("its games, REST", [(ada, "/api/me/games/", None)] * RUNS)


def party(server: Server) -> None:
    teacher = Person(server, "Teacher")
    for count in 20, 200:
        id = uuid4()
        with transaction.atomic():  # Or the server would make an open round's tables.
            play_rounds(Head(id), teacher.pseudonym, crowd(count))
        heading(f"A party of {count}, after {PARTY_ROUNDS} rounds")
        read("its state", teacher, f"/parties/{id}/", f"/api/parties/{id}/")
        ask("its results, page", [(teacher, f"/parties/{id}/results/", None)] * RUNS)
        ask("its results, CSV", [(teacher, f"/parties/{id}/results.csv", None)] * RUNS)


def play_rounds(head: Head, organiser: str, players: list[str]) -> None:
    """The party's own log and its scores, which are all that is read of a finished round."""
    events: list[e.Event] = [e.PartyCreated(organiser, e.PartyOptions(rounds=PARTY_ROUNDS))]
    events += map(e.MemberJoined, players)
    for round in range(1, PARTY_ROUNDS + 1):
        fours = (tuple(players[at : at + 4]) for at in range(0, len(players), 4))
        tables = tuple(e.Table(str(uuid4()), four) for four in fours)
        events += e.RoundSeated(organiser, round, tables), e.RoundFinished(round)
        score = partial(Score, wins=0, cards_in_place=12)
        Score.objects.bulk_create(
            score(game_id=table.game, seat=seat, player=player, points=33 * seat)
            for table in tables
            for seat, player in enumerate(table.players)
        )
    for event in events:
        head = append(head, lambda _, event=event: event)


def first_loads(server: Server) -> None:
    """Bytes on the wire, headers included, to a phone with an empty cache."""
    pages = {"the home page": "/", "a table": f"/games/{Person(server, 'Ada').create_game()}/"}
    sizes = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_chromium())
        for (language, _), (name, path) in product(settings.LANGUAGES, pages.items()):
            page = browser.new_page(locale=language, viewport=sitting.SMALL_PHONE["viewport"])
            page.goto(server.url + path, wait_until="networkidle")
            assert page.locator("html").get_attribute("lang") == language
            sizes.append(sitting.Person(page).bytes_loaded())
            show(f"A first load of {name}, in {language}", f"{sizes[-1] / 1000:.0f} KB")
            page.close()
    if max(sizes) >= HEAVIEST_LOAD:
        sys.exit(f"A first load must be under {HEAVIEST_LOAD:,} bytes.")


if __name__ == "__main__":
    parts = {
        part.__name__: part for part in (reports, daily, long_games, profile, party, first_loads)
    }
    if not parts.keys() >= set(sys.argv[1:]):
        sys.exit(__doc__)
    with running_services():
        migrate()
        with serving() as server:
            for name in sys.argv[1:] or parts:
                parts[name](server)
