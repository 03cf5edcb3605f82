from typing import Any

from django import template

from games.log.models import Dispute

from ..disputes.models import AccountAct
from ..disputes.notices import name_reset, unseen_rulings

register = template.Library()

MOST_NOTICES = 5


@register.simple_tag
def rulings_to_tell(user: Any) -> list[Dispute]:
    return list(unseen_rulings(user)[:MOST_NOTICES]) if user.is_authenticated else []


@register.simple_tag
def name_reset_to_tell(user: Any) -> AccountAct | None:
    return name_reset(user) if user.is_authenticated else None


@register.filter
def milliseconds(ms: int | None) -> str:
    return "\N{EN DASH}" if ms is None else f"{ms}\N{NO-BREAK SPACE}ms"
