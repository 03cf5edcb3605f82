"""The parties' share of `piles verify` and `piles rebuild`."""

from collections.abc import Callable
from uuid import UUID

from ..log.models import Seat
from ..rules.refusals import Refused
from . import log
from .log import DamagedParty, Head
from .models import Party, PartyEvent
from .rules.decide import decide
from .rules.events import RoundSeated
from .rules.state import State


def verify_all() -> tuple[int, list[DamagedParty]]:
    """How many parties are sound, and the first fault of each of the others."""
    return _for_each(verify)


def rebuild_all() -> tuple[int, list[DamagedParty]]:
    """Run it before the projections start over: the scores follow from these rows."""
    return _for_each(rebuild)


def verify(party: UUID) -> None:
    # This is read before the log, which may have grown by then.
    known = Party.objects.filter(id=party).values_list("last_seq", flat=True).first() or 0
    head = Head(party)
    for row in log.rows_after(head):
        before, (head, event) = head, log.follow(head, row)
        if row.hash != log.hash_of(before, row):
            raise DamagedParty(party, row.seq, "its hash does not match")
        try:
            if not decide(before.state, event):
                raise DamagedParty(party, row.seq, "it changes nothing")
        except Refused as refusal:
            raise DamagedParty(party, row.seq, f"the rules refuse it ({refusal.code})") from None
        if isinstance(event, RoundSeated) and (game := _seated_otherwise(event)):
            raise DamagedParty(party, row.seq, f"game {game} has other players than it says")
    if head.state.seq < known:
        why = "it is missing: the derived tables know of more events than the log holds"
        raise DamagedParty(party, head.state.seq + 1, why)


def rebuild(party: UUID) -> None:
    with log.locked(Head(party)) as head:
        Party.objects.filter(id=party).delete()
        if head.state.seq:
            log.write_rows(State(), head)


def _seated_otherwise(event: RoundSeated) -> str | None:
    players = {table.game: table.players for table in event.tables}
    seats = Seat.objects.filter(game_id__in=players).exclude(player=None)
    for seat in seats:
        if seat.player_id not in players[str(seat.game_id)]:
            return str(seat.game_id)
    return None


def _for_each(work: Callable[[UUID], None]) -> tuple[int, list[DamagedParty]]:
    logged = PartyEvent.objects.values_list("party_id", flat=True).distinct()
    parties, damaged = sorted({*Party.objects.values_list("id", flat=True), *logged}), []
    for party in parties:
        try:
            work(party)
        except DamagedParty as damage:
            damaged.append(damage)
    return len(parties) - len(damaged), damaged
