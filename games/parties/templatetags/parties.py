"""What templates show of parties."""

from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.template import Library
from django.utils import timezone

from .. import lookups
from ..models import Party
from ..results import help_words

register = Library()
register.simple_tag(lookups.party_at_table)
register.filter(help_words)

REMIND_MEMBERS = timedelta(hours=12)
REMIND_ORGANISERS = timedelta(days=8)
"""A club meets once a week."""


@register.simple_tag
def parties_to_return_to(user: Any) -> QuerySet[Party]:
    now = timezone.now()
    lately = Q(changed_at__gt=now - REMIND_MEMBERS)
    lately |= Q(organiser=user.pseudonym, changed_at__gt=now - REMIND_ORGANISERS)
    return lookups.parties_of(user).filter(lately, ended=False)[:2]
