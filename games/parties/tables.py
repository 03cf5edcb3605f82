"""Brings a round's tables into line with the party's log.

Every step follows from the log and is safe to repeat. So what a crash leaves undone is finished by
the next request, a socket's hub or any worker's own check.
"""

import logging
from collections.abc import Mapping
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from ..live import broadcast
from ..live.requests import submit_together
from ..log.models import Game
from ..log.store import Unavailable
from ..rules import commands as c
from ..rules.options import MIN_PLAYERS, Options, Origin
from ..rules.timing import MINUTE
from . import log, standings
from .log import DamagedParty, Head
from .models import Party
from .rules.events import RoundFinished, Table
from .rules.state import Round

logger = logging.getLogger(__name__)

SCORING_TIME = timedelta(seconds=8)
"""The longest that a round's end waits for a projection that is behind."""

Phases = dict[str, str]
"""Of the latest round's games, by id. One that has not been made yet is left out."""


def announce(party: UUID) -> None:
    broadcast.after_commit(broadcast.Broadcast(party=str(party)))


def phases_in(head: Head) -> Phases:
    games = [table.game for round in head.state.rounds[-1:] for table in round.tables]
    if not head.state.open_round:
        return dict.fromkeys(games, "finished")
    found = Game.objects.filter(id__in=games).values_list("id", "phase")
    return {str(game): phase for game, phase in found}


def settle(head: Head) -> tuple[Head, Phases]:
    """Raises `Unavailable`."""
    head, phases = _settle_round(head)
    hide_names(head, one_round=True)  # Readers wait for this, and old games are slow to load.
    return head, phases


def _settle_round(head: Head) -> tuple[Head, Phases]:
    phases, round = phases_in(head), head.state.open_round
    if round is None:
        return head, phases
    missing = [table for table in round.tables if table.game not in phases]
    if missing:
        seatings = {table.game: _seating(head.party, round, table) for table in missing}
        phases = _submit_all(head, seatings)
    if orders := {game: order for game in phases if (order := _order(round, phases[game]))}:
        phases = _submit_all(head, orders)
    _unseat_removed(head, round, phases)
    is_over = set(phases.values()) == {"finished"} and _is_scored(round)
    if is_over:
        head = log.append(head, lambda _: RoundFinished(round.number))
        phases = phases_in(head)  # Somebody else may have begun the next round by now.
    if missing or is_over:
        announce(head.party)
    return head, phases


def try_to_settle(head: Head) -> tuple[Head, Phases]:
    """For readers, who can do without."""
    try:
        return settle(head)
    except Unavailable:
        return head, phases_in(head)


def settle_all() -> None:
    """A background job."""
    for party in list(Party.objects.filter(in_round=True).values_list("id", flat=True)):
        try:
            try_to_settle(log.load(party))
        except DamagedParty as damage:
            logger.error("Passed over %s", damage)


def hide_names(head: Head, *, one_round: bool = False) -> None:
    """At the tables seated before the organiser chose nicknames, by round from the latest."""
    rounds = [round for round in head.state.rounds if not round.options.nicknames]
    if not (rounds and head.state.options.nicknames):
        return
    ids = [table.game for round in rounds for table in round.tables]
    games = Game.objects.filter(id__in=ids, among_strangers=False)
    named = set(map(str, games.values_list("id", flat=True)))
    for round in reversed(rounds):
        requests = [(table.game, c.HideNames()) for table in round.tables if table.game in named]
        if requests and any(submit_together(requests)) and one_round:
            return


def _seating(party: UUID, round: Round, table: Table) -> c.SeatTable:
    people = [c.Sitter(player, help=round.helps.get(player)) for player in table.players]
    bots = [c.Sitter(bot="easy")] * (MIN_PLAYERS - len(people))
    origin = Origin("party", str(log.pseudonym_of(party)), round.options.round_minutes * MINUTE)
    options = Options(few_look_alikes=round.options.few_look_alikes)
    return c.SeatTable(options, origin, (*people, *bots), among_strangers=round.options.nicknames)


def _order(round: Round, phase: str) -> c.Request | None:
    """A table that is held in its lobby or during a call does not show it in its phase."""
    if phase == "finished":
        return None
    if round.status == "stopping":
        return c.CallTime()
    if round.status == "paused":
        return None if phase == "paused" else c.PauseTable()
    may_be_held = round.was_paused and phase not in ("countdown", "playing")
    return c.ResumeTable() if may_be_held else None


def _unseat_removed(head: Head, round: Round, phases: Phases) -> None:
    removed = (member.player for member in head.state.joined if member.removed)
    requests = [
        (game, c.Leave(player, removed=True))
        for player in removed
        if (game := round.game_of(player)) and phases.get(game) != "finished"
    ]
    if requests:
        submit_together(requests)


def _submit_all(head: Head, requests: Mapping[str, c.Request]) -> Phases:
    """A damaged game, which accepts nothing, can never end. It must not keep the party waiting."""
    accepted = submit_together(list(requests.items()))
    damaged = (game for game, taken in zip(requests, accepted, strict=True) if not taken)
    return phases_in(head) | dict.fromkeys(damaged, "finished")


def _is_scored(round: Round) -> bool:
    """So that the podium is right when it appears, and the next round goes by these games."""
    games = [table.game for table in round.tables]
    recent = Game.objects.filter(id__in=games, ended_at__gt=timezone.now() - SCORING_TIME)
    return standings.are_scored(games) or not recent.exists()
