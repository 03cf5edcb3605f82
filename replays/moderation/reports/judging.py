"""Claiming a player's reports, and closing them. Each step is recorded for the audit."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.log.models import Game
from games.ratings import amendments
from games.rules import rulesets
from games.rules.refusals import Refused

from .. import accounts, actions
from ..models import AccountAct, Report
from . import queue

Kind = AccountAct.Kind
Outcome = Report.Outcome

ACTS = {Outcome.RESET_NAME: Kind.NAME_RESET, Outcome.SUSPEND: Kind.SUSPENDED}
CLAIM_LIMIT = timedelta(milliseconds=rulesets.CURRENT.claim_limit)
UNCLAIMED = {"claimed_by": "", "claimed_until": None}


@transaction.atomic
def claim(player: str, moderator: Player) -> None:
    """A second claim renews the first."""
    reports = _lock(player, moderator)
    _hold(reports, moderator)
    _record(Kind.REPORTS_CLAIMED, reports, moderator)


@transaction.atomic
def release(player: str, moderator: Player) -> None:
    reports = _lock(player, moderator)
    if (held := queue.claim_on(reports, moderator)) and not held.expired:
        _rows(reports).update(**UNCLAIMED)
        _record(Kind.REPORTS_RELEASED, reports, moderator)


def close(
    player: str,
    moderator: Player,
    outcome: Outcome,
    reason: str,
    reports: Collection[UUID] | None = None,
) -> list[Report]:
    """Closes those reports, or all that are open, and carries out the outcome."""
    if outcome == Outcome.VOID:
        reports = _void_games(player, moderator, reason, reports)
    with transaction.atomic():
        chosen = _lock(player, moderator, reports)
        account = Player.objects.filter(pseudonym=player).first()
        if outcome in ACTS:
            if account is None:
                raise Refused("account_erased")
            if outcome == Outcome.RESET_NAME:
                _bar_earlier_names(account, chosen)
            accounts.act_on(account, ACTS[outcome], moderator, reason)
        if outcome in (Outcome.DISMISS, Outcome.RESET_NAME):  # Neither finds fault with the play.
            for held in (each for each in chosen if each.signs):
                amendments.release(held.game_id, held.seat)
        _rows(chosen).update(outcome=outcome, closed_at=timezone.now(), **UNCLAIMED)
        kept_reason = reason if account else ""  # It may well name the erased player.
        _record(Kind.REPORTS_CLOSED, chosen, moderator, outcome=outcome, reason=kept_reason)
    return list(_rows(chosen).order_by("opened_at"))


def _bar_earlier_names(account: Player, reports: list[Report]) -> None:
    """Otherwise a player could hide a reported name until the reset, and then bring it back."""
    reported = {each.name for each in reports if each.reason == Report.Reason.NAME}
    for name in reported - {account.name, account.nickname}:
        account.reset_names.create(name=name)


def _void_games(
    player: str, moderator: Player, reason: str, reports: Collection[UUID] | None
) -> list[UUID]:
    """The log is written outside any transaction of ours, so a claim keeps others out meanwhile."""
    with transaction.atomic():
        chosen = _lock(player, moderator, reports)
        games = list(Game.objects.filter(id__in=[each.game_id for each in chosen]))
        if any(game.ended_at is None for game in games):
            raise Refused("not_finished")
        if any(game.dealt_at is None for game in games):
            raise Refused("never_started")
        _hold(chosen, moderator)
    for game in games:
        actions.void(game.id, moderator, reason)
    return [each.id for each in chosen]


def _lock(player: str, moderator: Player, only: Collection[UUID] | None = None) -> list[Report]:
    """The player's open reports, if they are the moderator's to judge now.

    Without the locks, two moderators could each close the same report in their own way. The
    account's is taken first, as an erasure takes it.
    """
    Player.objects.select_for_update().filter(pseudonym=player).exists()
    every = queue.open_to(moderator).filter(player=player)
    reports = list(every.filter(queue.OPEN).select_for_update(of=["self"]))
    chosen = [each for each in reports if only is None or each.id in only]
    if not chosen or len(chosen) < len(set(only or ())):
        asked = every if only is None else every.filter(id__in=only)
        raise Refused("already_ruled" if asked.exclude(queue.OPEN) else "no_such_report")
    if queue.ReportCase(reports, len(reports), queue.claim_on(reports, moderator)).held_by_another:
        raise Refused("claimed")
    return chosen


def _rows(reports: Iterable[Report]) -> QuerySet[Report]:
    return Report.objects.filter(id__in=[each.id for each in reports])


def _hold(reports: list[Report], moderator: Player) -> None:
    until = timezone.now() + CLAIM_LIMIT
    _rows(reports).update(claimed_by=moderator.pseudonym, claimed_until=until)


def _record(kind: Kind, reports: list[Report], moderator: Player, **details: str) -> None:
    AccountAct.objects.create(
        kind=kind,
        moderator=moderator.pseudonym,
        player=reports[0].player,
        games=list(dict.fromkeys(each.game_id for each in reports)),
        **details,
    )
