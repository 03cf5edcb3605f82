"""What a player does at the table. Each names the event that answers it."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from . import events as e
from .cards import PILES_EACH

MAX_ID = 2**31 - 1

PileNumber = Annotated[int, Meta(ge=0, lt=PILES_EACH)]
CallNumber = Annotated[int, Meta(ge=1, le=MAX_ID)]
"""The `seq` of the call that a vote is meant for, so that it cannot land on the next one."""
CardName = Annotated[str, Meta(pattern=r"\A[\w-]{1,40}:[\w-]{1,20}\Z")]


class Action(Struct, frozen=True, gc=False, kw_only=True, tag_field="type"):
    answer: ClassVar[type[e.Move]]
    id: Annotated[int, Meta(ge=0, le=MAX_ID)] = 0
    """Rises with each action of a seat. A bot's actions have none."""


class Ready(Action, frozen=True, tag="ready"):
    answer = e.PlayerReady


class Unready(Action, frozen=True, tag="unready"):
    answer = e.PlayerReady


class PickUp(Action, frozen=True, tag="pick_up"):
    answer = e.PilePickedUp
    pile: PileNumber


class Discard(Action, frozen=True, tag="discard"):
    answer = e.CardDiscarded
    card: CardName


class Take(Action, frozen=True, tag="take"):
    answer = e.CardTaken
    card: CardName


class PutDown(Action, frozen=True, tag="put_down"):
    answer = e.PilePutDown


class TurnUp(Action, frozen=True, tag="turn_up"):
    answer = e.PileTurnedUp


class Rearrange(Action, frozen=True, tag="rearrange"):
    answer = e.PilesRearranged
    order: Annotated[tuple[PileNumber, ...], Meta(max_length=PILES_EACH)]
    """Place `i` gets the pile from `order[i]`."""


class CallPiles(Action, frozen=True, tag="call"):
    answer = e.PilesCalled


class Confirm(Action, frozen=True, tag="confirm"):
    answer = e.CallConfirmed
    call: CallNumber | None = None


class Challenge(Action, frozen=True, tag="challenge"):
    answer = e.CallChallenged
    pile: PileNumber
    call: CallNumber | None = None


class Pause(Action, frozen=True, tag="pause"):
    answer = e.GamePaused


class Resume(Action, frozen=True, tag="resume"):
    answer = e.GameResumed


AnyAction = (
    Ready
    | Unready
    | PickUp
    | Discard
    | Take
    | PutDown
    | TurnUp
    | Rearrange
    | CallPiles
    | Confirm
    | Challenge
    | Pause
    | Resume
)
