from .live.models import Outage, Worker
from .log.models import Call, Dispute, Event, Game, Seat
from .log.projections.models import Checkpoint, ResultEntry, SkippedResult

__all__ = [
    "Call",
    "Checkpoint",
    "Dispute",
    "Event",
    "Game",
    "Outage",
    "ResultEntry",
    "Seat",
    "SkippedResult",
    "Worker",
]
