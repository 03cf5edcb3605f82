"""How near each seat is to winning, as a game goes on."""

from django.utils.translation import gettext as _

from games.protocol.views import OPEN_CARDS, Viewer
from games.rules import events as e
from games.rules.cards import PILE_SIZE, PILES_EACH
from games.rules.state import State

Points = list[tuple[int, int]]
"""A `seq` and the value from then on."""


class Progress:
    """Two measures: one that needs every card open, and one that anyone at the table could see."""

    def __init__(self) -> None:
        self._matching: dict[int, Points] = {}
        self._face_up: dict[int, Points] = {}

    def note(self, event: e.Event, after: State) -> None:
        if type(event) is e.CardTaken:
            _extend(self._matching[event.seat], after.seq, after.seat(event.seat).cards_in_place)
        elif isinstance(event, (e.PilePickedUp, e.PileTurnedUp, e.CallRejected)):
            _extend(self._face_up[event.seat], after.seq, sum(after.seat(event.seat).face_up))
        elif type(event) is e.CardsDealt:
            self._matching = {s.number: [(after.seq, s.cards_in_place)] for s in after.seated()}
            self._face_up = {s.number: [(after.seq, sum(s.face_up))] for s in after.seated()}

    def seen_by(self, viewer: Viewer) -> tuple[str, int, int, dict[int, Points]]:
        """The measure's name, its least and greatest values, and each seat's points."""
        if viewer == OPEN_CARDS:
            return _("Cards in place"), PILES_EACH, PILES_EACH * PILE_SIZE, self._matching
        return _("Piles face up"), 0, PILES_EACH, self._face_up


def _extend(points: Points, seq: int, value: int) -> None:
    if value != points[-1][1]:
        points.append((seq, value))
