"""The sockets that one worker holds at one party, and the task that keeps them told.

Workers announce each change on their Redis channel, and a hub then reads the party once for all its
sockets. For the big screen it samples the worker's cached games, which adds nothing to an action.
"""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from django.db import Error as DatabaseError
from django.db import connection

from ..live.base_consumer import SocketListener
from ..live.worker import Worker
from ..log.records import DamagedLog
from ..log.store import Unavailable
from ..protocol.frames import encode
from . import log, presence, tables
from .log import DamagedParty, Head
from .overview import Overview
from .race import race_at
from .sentences import REFUSALS

logger = logging.getLogger(__name__)

STEP_SECONDS = 0.2
"""The big screen's sampling time, and the least time between two readings of the party."""

READ_SECONDS = 5.0
"""It is read this often in any case, which renews presence and finds what was not announced."""

_hubs: dict[str, "Hub"] = {}


@dataclass
class Viewer:
    player: str | None
    wants_all: bool
    """The whole standings and every table's race, which a phone has no use for."""
    told: bytes = b""
    told_race: bytes = b""


def enter(worker: Worker, party: UUID, listener: SocketListener, viewer: Viewer) -> None:
    worker.on_party_change = _hear
    if str(party) not in _hubs:
        _hubs[str(party)] = Hub(worker, party)
    _hubs[str(party)].viewers[listener] = viewer
    _hear(str(party))


def leave(party: UUID, listener: SocketListener) -> None:
    if (hub := _hubs.get(str(party))) and hub.viewers.pop(listener, None) and not hub.viewers:
        _hubs.pop(str(party)).task.cancel()


def _hear(party: str) -> None:
    if hub := _hubs.get(party):
        hub.changed.set()


class Hub:
    def __init__(self, worker: Worker, party: UUID) -> None:
        self.viewers: dict[SocketListener, Viewer] = {}
        self.changed = asyncio.Event()
        self._worker = worker
        self._head = Head(party)
        self._overview: Overview | None = None
        self.task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        """The two run apart, so that a slow reading never holds back the big screen."""
        await asyncio.gather(self._follow_party(), self._follow_tables())

    async def _follow_party(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(READ_SECONDS):
                    await self.changed.wait()
            self.changed.clear()
            try:
                await self._tell_party()
            except DamagedParty as damage:
                logger.error("Set aside %s", damage)
                self._dismiss_all("party_damaged")
            except (DatabaseError, Unavailable):
                pass  # The worker's heartbeat meets the same failure, and reports it.
            except Exception:
                logger.exception("A party could not be read")
            await asyncio.sleep(STEP_SECONDS)

    async def _tell_party(self) -> None:
        viewers = dict(self.viewers)  # Whoever comes meanwhile may be newer than this reading.
        players = {viewer.player for viewer in viewers.values()}
        self._overview = overview = await asyncio.to_thread(_read, self._head, players)
        self._head = overview.head
        if not overview.head.state.seq:
            return self._dismiss_all("no_such_party")
        for listener, viewer in viewers.items():
            view = overview.view(viewer.player, brief=not viewer.wants_all)
            frame = encode([{"type": "snapshot", "party": view}])
            if frame != viewer.told and listener in self.viewers:
                viewer.told = frame
                listener.send(frame)
        return None

    async def _follow_tables(self) -> None:
        while True:
            await asyncio.sleep(STEP_SECONDS)
            if self._overview and any(viewer.wants_all for viewer in self.viewers.values()):
                try:
                    await self._tell_race(self._overview)
                except Unavailable:
                    pass
                except Exception:
                    logger.exception("A party's tables could not be sampled")

    async def _tell_race(self, overview: Overview) -> None:
        state, races = overview.head.state, []
        if not (round := state.open_round):
            return
        members: dict[str | None, int] = {each.player: each.number for each in state.joined}
        for number, table in enumerate(round.tables, 1):
            if table.game in overview.phases:
                with suppress(DamagedLog):
                    room = await self._worker.pump.rooms.open(table.game)
                    races.append(race_at(number, room.head.state, members))
        race = {"type": "race", "round": round.number, "tables": races}
        sample = encode(race)
        for listener, viewer in self.viewers.items():
            if viewer.wants_all and viewer.told and sample != viewer.told_race:
                viewer.told_race = sample
                listener.send(encode([{**race, "now": self._worker.now()}]))

    def _dismiss_all(self, code: str) -> None:
        for listener in list(self.viewers):
            listener.dismiss(code, str(REFUSALS[code][1]))


def _read(head: Head, players: Collection[str | None]) -> Overview:
    try:
        head = log.catch_up(head)
        presence.note(head, players, presence.AFTER_A_SOCKET)
        return Overview.of(*tables.try_to_settle(head))
    finally:
        connection.close()
