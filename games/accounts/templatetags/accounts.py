from datetime import datetime, timedelta

from babel.dates import format_timedelta
from django import template
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.translation import get_language, to_locale
from django.utils.translation import gettext as _

from ..sessions import SUSPENDED, is_suspended

register = template.Library()


@register.inclusion_tag("accounts/suspension.html")
def suspension_notice(request: HttpRequest) -> dict[str, str | None]:
    suspended = request.user.is_anonymous and is_suspended(request)
    return {"notice": str(SUSPENDED) if suspended else None}


@register.filter
def stopwatch(ms: int | None) -> str:
    """
    >>> stopwatch(83_460)
    '1:23.4'
    """
    if ms is None:
        return ""
    minutes, tenths = divmod(ms // 100, 600)
    return f"{minutes}:{tenths / 10:04.1f}".replace(".", get_format("DECIMAL_SEPARATOR"))


@register.filter
def ago(when: datetime) -> str:
    if timezone.now() - when < timedelta(minutes=1):
        return _("Just now")
    return format_timedelta(
        when - timezone.now(), threshold=1, add_direction=True, locale=to_locale(get_language())
    )
