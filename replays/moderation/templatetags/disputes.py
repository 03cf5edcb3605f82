from typing import Any
from uuid import UUID

from django import template

from games.protocol.sentences import sentence_for
from games.rules.refusals import Refused

from ..models import AccountAct, Report
from ..notices import RulingNotice, name_reset, unseen_outcomes, unseen_rulings, unseen_voidings

register = template.Library()


@register.simple_tag
def rulings_to_tell(user: Any) -> list[RulingNotice]:
    return unseen_rulings(user) if user.is_authenticated else []


@register.simple_tag
def name_reset_to_tell(user: Any) -> AccountAct | None:
    return name_reset(user) if user.is_authenticated else None


@register.simple_tag
def voidings_to_tell(user: Any) -> list[UUID]:
    return unseen_voidings(user) if user.is_authenticated else []


@register.simple_tag
def outcomes_to_tell(user: Any) -> list[Report]:
    return list(unseen_outcomes(user)) if user.is_authenticated else []


@register.filter
def sentence(refusal: Refused) -> str:
    return sentence_for(refusal.code)


@register.filter
def milliseconds(ms: int | None) -> str:
    return "\N{EN DASH}" if ms is None else f"{ms}\N{NO-BREAK SPACE}ms"
