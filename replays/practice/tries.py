"""Starting a game from the cards of a finished one. Each way is safe to repeat."""

from hashlib import sha256
from typing import Literal
from uuid import UUID

import msgspec
from django.http import Http404
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.api.access import finished_game, seat_number
from games.api.tables import secret_id
from games.bots.seeds import table_seed
from games.live.requests import submit
from games.log.models import Seat
from games.rules import commands as c
from games.rules.events import CardsDealt
from games.rules.options import Level, Options, Origin
from games.rules.position import position_of
from games.rules.refusals import Refused

from ..viewer.recording import Recording, recording_of
from .models import Dare, Try

USUAL_LEVEL: Level = "easy"
"""Of the bots that replace people at a table that had no bot to copy."""


def opening_of(recording: Recording) -> CardsDealt:
    opening = next((each for each in recording.events if isinstance(each, CardsDealt)), None)
    if opening is None:
        raise Refused("never_dealt")
    return opening


def digest_of(position: CardsDealt) -> str:
    return sha256(msgspec.json.encode(position)).hexdigest()[:32]


def play_from(recording: Recording, seq: int | None, seat: int, user: Player, key: str) -> UUID:
    """From the position after event `seq`. Up to the first move, that is the deal."""
    position = opening = opening_of(recording)
    if seq is not None and (state := recording.state(seq)).dealt_at is not None:
        position = position_of(state)
    kind: Literal["retry", "position"] = "retry" if position == opening else "position"
    return _begin(recording, position, seat, user, key, kind, recording.head.game)


def make_dare(game_id: UUID, user: Player) -> Dare:
    game = finished_game(game_id, user)
    seat = seat_number(user, game)
    if seat is None:
        raise Refused("not_seated")
    deal = digest_of(opening_of(recording_of(game.id)))
    facts = {"game": game, "player_id": user.pseudonym, "seat": seat, "deal": deal}
    id = secret_id("dare", str(game.id), user.pseudonym)
    return Dare.objects.get_or_create(id=id, defaults=facts)[0]


def find_dare(id: UUID) -> Dare:
    """The join leaves out the dares of an erased account."""
    dare = Dare.objects.select_related("player", "game").filter(id=id).first()
    if dare is None:
        raise Http404(_("There is no such dare."))
    return dare


def accept(dare: Dare, user: Player, key: str) -> UUID:
    """The new game names the dare alone, so its player cannot find the game behind it."""
    recording = recording_of(finished_game(dare.game_id, user).id)
    return _begin(recording, opening_of(recording), dare.seat, user, key, "dare", str(dare.id))


def _begin(
    recording: Recording,
    position: CardsDealt,
    seat: int,
    user: Player,
    key: str,
    kind: Literal["retry", "position", "dare"],
    source: str,
) -> UUID:
    earlier = recording.head.state
    level = next((each.bot for each in earlier.seated() if each.bot), USUAL_LEVEL)
    sitters = tuple(
        c.Sitter(user.pseudonym) if each.number == seat else c.Sitter(bot=each.bot or level)
        for each in earlier.seated()
    )
    daily = earlier.origin.daily if earlier.origin else None
    origin = Origin(kind, source, seed=table_seed(earlier), daily=daily)
    game = _game_for(user.pseudonym, source, digest_of(position), seat, key)
    options = Options(variant=earlier.options.variant)
    submit(game, c.SeatTable(options, origin, sitters, position=position))
    return game


def _game_for(player: str, source: str, deal: str, seat: int, key: str) -> UUID:
    """A repeat gets the same game: with its key for ever, and otherwise while that is played."""
    facts = {"player_id": player, "source": source, "deal": deal, "seat": seat}
    request = secret_id("try", key).hex if key else ""
    earlier = Try.objects.filter(**facts)
    if request and (repeated := earlier.filter(request=request).first()):
        return repeated.game_id
    seats = Seat.objects.filter(game_id__in=earlier.values("game_id"), number=seat)
    # Once a stand-in has played, as it does for whoever leaves, there is no time to be had.
    over = seats.exclude(game__ended_at=None, helped=False).count()
    game = secret_id("try", player, source, deal, str(seat), str(over))
    Try.objects.get_or_create(game_id=game, defaults=facts | {"request": request})
    return game
