"""What a player does at the table. These are also the frames that a client sends."""

from typing import Annotated

from msgspec import Meta, Struct

from .cards import PILES_EACH

MAX_ID = 2**31 - 1

PileNumber = Annotated[int, Meta(ge=0, lt=PILES_EACH)]
CallNumber = Annotated[int, Meta(ge=1, le=MAX_ID)]
"""The `seq` of the call that a vote is meant for, so that it cannot land on the next one."""
CardName = Annotated[str, Meta(pattern=r"\A[\w-]{1,40}:[\w-]{1,20}\Z")]


class Action(Struct, frozen=True, gc=False, kw_only=True, tag_field="type"):
    id: Annotated[int, Meta(ge=0, le=MAX_ID)] = 0
    """Rises with each action of a seat. A bot's actions have none."""


class Ready(Action, frozen=True, tag="ready"):
    pass


class Unready(Action, frozen=True, tag="unready"):
    pass


class PickUp(Action, frozen=True, tag="pick_up"):
    pile: PileNumber


class Discard(Action, frozen=True, tag="discard"):
    card: CardName


class Take(Action, frozen=True, tag="take"):
    card: CardName


class PutDown(Action, frozen=True, tag="put_down"):
    pass


class TurnUp(Action, frozen=True, tag="turn_up"):
    pass


class Rearrange(Action, frozen=True, tag="rearrange"):
    order: Annotated[tuple[PileNumber, ...], Meta(max_length=PILES_EACH)]
    """Place `i` gets the pile from `order[i]`."""


class CallPiles(Action, frozen=True, tag="call"):
    pass


class Confirm(Action, frozen=True, tag="confirm"):
    call: CallNumber | None = None


class Challenge(Action, frozen=True, tag="challenge"):
    pile: PileNumber
    call: CallNumber | None = None


class Pause(Action, frozen=True, tag="pause"):
    pass


class Resume(Action, frozen=True, tag="resume"):
    pass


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
