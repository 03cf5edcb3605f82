"""The moderators' one queue: disputed games and reported players, oldest first."""

from typing import Any

from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Cast

from games.accounts.models import Player
from games.log.models import Dispute

from . import queue
from .models import Report
from .reports import queue as report_queue

Row = tuple[str, Any, str]
"""A dispute's id or a player's pseudonym, when the case was opened, and the name of its page."""

DISPUTE_PAGE, PLAYER_PAGE = "case", "moderated-player"


class Worklist:
    def __init__(
        self, moderator: Player, outcome: str | None = None, simulated: bool | None = None
    ) -> None:
        self._moderator = moderator
        self._disputes = queue.for_moderator(moderator, outcome, simulated)
        self._with_reports = not (outcome or simulated)  # Those filters ask for disputes.

    def counts(self) -> dict[str, int]:
        return {
            status: disputes + self._reports(status).values("player").distinct().count()
            for status, disputes in queue.counts(self._disputes, self._moderator).items()
        }

    def rows(self, status: str) -> QuerySet[Any, Row]:
        disputes = queue.with_status(self._disputes, self._moderator, status).order_by()
        disputes = disputes.annotate(
            key=Cast("id", TextField()), since=F("opened_at"), page=Value(DISPUTE_PAGE)
        )
        players = report_queue.by_player(self._reports(status)).annotate(page=Value(PLAYER_PAGE))
        return (
            disputes.values_list("key", "since", "page")
            .union(players.values_list("player", "since", "page"), all=True)
            .order_by("since", "key")
        )

    def entries(self, rows: list[Row], status: str) -> list[object]:
        """What to show for a page of `rows`."""
        ids = [key for key, _, page in rows if page == DISPUTE_PAGE]
        disputes = list(Dispute.objects.filter(id__in=ids))
        reports = self._reports(status).filter(player__in=[key for key, _, _ in rows])
        found: dict[str, object] = {
            **{str(x.id): x for x in queue.entries(disputes, self._moderator, show_claims=True)},
            **{x.player: x for x in report_queue.entries(reports, self._moderator)},
        }
        return [found[key] for key, _, _ in rows if key in found]

    def next_case(self) -> Row | None:
        """A case that the moderator already holds, or else the oldest that they can take."""
        return self.rows("mine").first() or self.rows("free").first()

    def _reports(self, status: str) -> QuerySet[Report]:
        reports = report_queue.with_status(self._moderator, status)
        return reports if self._with_reports else reports.none()
