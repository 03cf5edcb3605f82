from .live.models import Outage, Worker
from .log.models import Call, Dispute, Event, Game, Seat

__all__ = ["Call", "Dispute", "Event", "Game", "Outage", "Seat", "Worker"]
