"""What people do at a party. Each is safe to repeat."""

import time
from collections.abc import Callable
from random import SystemRandom
from typing import Any
from uuid import UUID, uuid4

from msgspec.structs import replace

from ..api.tables import secret_id
from ..live.accounts import tell_workers
from ..rules.refusals import Refused
from . import log, presence, standings, tables
from .log import Head
from .rules import events as e
from .rules.decide import check_organiser
from .rules.points import ranks
from .rules.seating import seat
from .rules.state import State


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
    head = _act(find(party), lambda now: e.OptionsChanged(player, replace(now.options, **changes)))
    tables.hide_names(head)
    return head


def remove(party: UUID, player: str, member: int) -> Head:
    """A stand-in takes over any game that the member is in."""
    head = log.append(find(party), lambda _: e.MemberRemoved(player, member))
    tell_workers(head.state.joined[member - 1].player, signed_out=False)
    return _follow(head)


def start_round(party: UUID, player: str, number: int | None) -> Head:
    """While a round is under way it seats nobody, but makes any table that is missing."""
    head = find(party)
    check_organiser(head.state, player)
    head = _wait_if_ending(head)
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
    return _follow(log.append(head, ask))


def _follow(head: Head) -> Head:
    """The log comes first. If the tables cannot follow now, they will when they can."""
    try:
        return tables.settle(head)[0]
    finally:
        tables.announce(head.party)


def _wait_if_ending(head: Head) -> Head:
    """A press just after a round's last game must not be taken for a repeat of the last press."""
    deadline = time.monotonic() + tables.SCORING_TIME.total_seconds() + 1
    while True:
        head, phases = tables.settle(log.catch_up(head))
        round = head.state.open_round
        is_ending = round and (round.status == "stopping" or set(phases.values()) == {"finished"})
        if not is_ending or time.monotonic() > deadline:
            return head
        time.sleep(0.1)
