"""What people do at a party. Each is safe to repeat."""

import time
from collections.abc import Callable
from contextlib import suppress
from random import SystemRandom
from typing import Any
from uuid import UUID, uuid4

from msgspec.structs import replace

from ..api.tables import secret_id
from ..live.requests import submit
from ..rules.commands import Leave
from ..rules.refusals import Refused
from . import log, presence, standings, tables
from .log import Head
from .rules import events as e
from .rules.decide import check_organiser
from .rules.points import ranks
from .rules.seating import seat
from .rules.state import State

SCORING_SECONDS = 1.0
"""How long a seating waits for the scores of games that have only just ended."""


def create(player: str, options: e.PartyOptions, key: str | None) -> Head:
    party = secret_id("party", player, key) if key else uuid4()
    return log.append(Head(party), lambda _: e.PartyCreated(player, options))


def find(party: UUID) -> Head:
    head = log.load(party)
    if not head.state.seq:
        raise Refused("no_such_party")
    return head


def join(party: UUID, player: str) -> Head:
    head = log.append(find(party), lambda _: e.MemberJoined(player))
    presence.note(head, [player], presence.AFTER_A_REQUEST)
    tables.announce(party)
    return head


def change_options(party: UUID, player: str, changes: dict[str, Any]) -> Head:
    return _act(find(party), lambda now: e.OptionsChanged(player, replace(now.options, **changes)))


def remove(party: UUID, player: str, member: int) -> Head:
    """A stand-in takes over any game that the member is in."""
    head = do(party, e.MemberRemoved(player, member))
    removed, round = head.state.joined[member - 1].player, head.state.open_round
    if round and (game := round.game_of(removed)):
        with suppress(Refused):
            submit(game, Leave(removed))
    return head


def start_round(party: UUID, player: str, number: int | None) -> Head:
    """While a round is under way it seats nobody, but makes any table that is missing."""
    head = find(party)
    check_organiser(head.state, player)
    head, _ = tables.settle(head)
    if head.state.rounds and not head.state.open_round:
        _wait_for_scores([table.game for table in head.state.rounds[-1].tables])
    seen = len(head.state.rounds) + (not head.state.open_round)

    def seating(state: State) -> e.RoundSeated:
        here = presence.present(party)
        totals = standings.totals(Head(party, state))
        companies = seat(
            ranks({player: total for player, total in totals.items() if player in here}),
            state.options.table_size,
            (table.players for round in state.rounds for table in round.tables),
            SystemRandom(),
        )
        seated = tuple(e.Table(str(uuid4()), players) for players in companies)
        return e.RoundSeated(player, number or seen, seated)

    return _act(head, seating)


def do(party: UUID, act: e.Act) -> Head:
    return _act(find(party), lambda _: act)


def _act(head: Head, ask: Callable[[State], e.Event]) -> Head:
    """The log comes first. If the tables cannot follow now, they will when they can."""
    head = log.append(head, ask)
    try:
        return tables.settle(head)[0]
    finally:
        tables.announce(head.party)


def _wait_for_scores(games: list[str]) -> None:
    deadline = time.monotonic() + SCORING_SECONDS
    while not standings.are_scored(games) and time.monotonic() < deadline:
        time.sleep(0.05)
