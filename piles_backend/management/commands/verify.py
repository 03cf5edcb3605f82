"""`piles verify [FILE]`"""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.db.models import Max

from games.log import history
from games.log.audit import verify
from games.log.models import Game
from games.log.records import DamagedLog
from games.log.result_hash import result_hash
from games.parties import audit as party_audit
from games.protocol.views import names_at
from piles_backend.management.batches import WorkDone, counted, printable, work_through
from replays.viewer import game_file

FIRST_WRONG_TIME = """
    SELECT min(seq) FROM games_event
    WHERE game_id = %s AND extract(epoch FROM at) * 1000000 <> ticket
"""


class Command(BaseCommand):
    help = "Check every stored game, or one downloaded game, against the rules and its hashes."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, metavar="FILE", help="a downloaded game; needs no servers"
        )
        parser.add_argument(
            "--hash",
            help="the result screen's: fail unless FILE is the game and result that it shows",
        )

    def handle(self, *args: Any, file: Path | None, hash: str | None, **options: Any) -> None:
        if file:
            self.verify_file(file, hash)
        elif hash is not None:
            raise CommandError("--hash goes with a FILE.")
        else:
            self.verify_store()

    def verify_file(self, file: Path, expected: str | None) -> None:
        try:
            header, state = game_file.check_file(file)
        except (game_file.BadFile, DamagedLog) as error:
            raise CommandError(f"{printable(file)}: {printable(error)}") from error
        result, rulings = header.result, len(state.disputes.rulings)
        vouching = result_hash(result.hash, rulings, result.ruling, result.winner)
        winner = "nobody" if state.winner is None else names_at(state, {})[state.winner]
        if expected is not None and expected.strip().lower() != vouching:
            why = "It is another game, or it was changed, or it has other rulings"
            if expected.strip().lower() == result.hash:
                why = "That is this game's hash from before any ruling"
            raise CommandError(
                f"{printable(file)} does not match the hash. {why}. "
                f"The file holds {counted(rulings, 'ruling')}, and its winner is {winner}."
            )
        say = self.stdout.write
        if header.sealed:
            say(f"The lobby is sealed up to event {header.sealed}: no hash vouches for that part.")
        say(
            f"Game {header.game} is sound: its {counted(header.last_seq, 'event')} "
            "follow the rules and the hash chain."
        )
        say(f"Winner: {winner}{', by a ruling' if result.ruling else ''}")
        if rulings:
            say(f"Hash of the last move (event {result.seq}), before any ruling: {result.hash}")
            after = counted(rulings, "ruling")
            say(f"Hash of the result after {after}, to compare with the result screen's:")
        else:
            say("The file holds no ruling. If one was made, the result screen shows another hash.")
            say(f"Hash of the last move (event {result.seq}), to compare with the result screen's:")
        say(vouching)

    def verify_store(self) -> None:
        listed = map(str, Game.objects.values_list("id", flat=True))
        done = work_through(sorted({*listed, *history.all_games()}), verify_games, "Verifying")
        parties, damaged_parties = party_audit.verify_all()
        for damage in (*done.damaged, *damaged_parties):
            self.stderr.write(printable(damage))
        if done.damaged:
            first = done.damaged[0]
            raise CommandError(
                f"{counted(len(done.damaged), 'game')} damaged, {done.games:,} sound. "
                f"The first is game {first.game}, event {first.seq}."
            )
        if damaged_parties:
            raise CommandError(f"Damaged parties: {len(damaged_parties):,}. Sound: {parties:,}.")
        self.stdout.write(
            f"Verified {counted(done.games, 'game')} and {counted(done.events, 'event')}: "
            "all follow the rules and the hash chain."
        )
        if parties:
            self.stdout.write(f"Parties verified: {parties:,}.")


def verify_games(games: Sequence[str]) -> WorkDone:
    # These are read before the logs, which a game in play may have added to by then.
    rows = Game.objects.filter(id__in=games).annotate(last_call=Max("calls__seq"))
    known = {str(row.id): (row.last_seq or row.last_call or 1, bool(row.dealt_at)) for row in rows}
    done = WorkDone()
    for game in games:
        try:
            done.events += _verify_game(game, *known.get(game, (0, False)))
            done.games += 1
        except DamagedLog as damage:
            done.damaged.append(damage)
    return done


def _verify_game(game: str, known_seq: int, known_dealt: bool) -> int:
    """Returns how many events the game has, given how far the derived tables say that it got."""
    with connection.cursor() as cursor:
        cursor.execute(FIRST_WRONG_TIME, [game])
        [wrong_time] = cursor.fetchone()
    try:
        state = verify(game, history.records(game)).state
    except DamagedLog as damage:
        if wrong_time is None or damage.seq <= wrong_time:
            raise
    if wrong_time is not None:
        raise DamagedLog(game, wrong_time, "its time does not match its ticket")
    if state.seq < known_seq or (known_dealt and state.dealt_at is None):
        why = "it is missing: the derived tables know of more events than the log holds"
        raise DamagedLog(game, state.seq + 1, why)
    return state.seq
