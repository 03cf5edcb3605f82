"""Making a report. Asking again gives the same one."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q

from games.accounts.models import Player
from games.accounts.naming import names_in
from games.log.models import Game, Seat
from games.rules.refusals import Refused

from ..access import own_seat
from ..models import Report


@transaction.atomic
def report_seat(game: Game, reporter: Player, seat: int, reason: Report.Reason) -> Report:
    if seat == own_seat(game, reporter):
        raise Refused("not_reportable")
    taken = Seat.objects.filter(game=game, number=seat).first()
    if taken is None:
        raise Refused("no_such_seat")
    if taken.player_id is None:
        raise Refused("not_reportable")
    # An erasure waits for this lock, and so finds the copy of the name. So does a second tap.
    Player.objects.select_for_update(no_key=True).filter(pseudonym=taken.player_id).exists()
    name = names_in(game, reporter).get(taken.player_id, "")
    facts = {"game": game, "player": taken.player_id, "reporter": reporter, "reason": reason}
    # A name that has changed since a moderator looked at it can be reported again.
    same = Q(outcome="") | Q(name=name) if reason == Report.Reason.NAME else Q()
    earlier = Report.objects.filter(same, **facts).order_by("opened_at").last()
    if earlier:
        return earlier
    # An erased player has no row to lock, so here the constraint stops a second tap.
    details = {"seat": seat, "name": name}
    return Report.objects.get_or_create(details, outcome="", **facts)[0]


def report_held_rating(game: str, seat: int, player: str, signs: Sequence[str], **_: Any) -> None:
    """Hears `rating_held`, which `piles rebuild` sends again. Rated tables show only nicknames."""
    nicknames = Player.objects.filter(pseudonym=player).values_list("nickname", flat=True)
    report = Report(
        game_id=game,
        seat=seat,
        player=player,
        name=nicknames.first() or "",
        reason=Report.Reason.SCRIPT,
        signs=list(signs),
    )
    Report.objects.bulk_create([report], ignore_conflicts=True)
