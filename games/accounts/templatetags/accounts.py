from datetime import datetime, timedelta

from babel.dates import format_timedelta
from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.html import format_html_join
from django.utils.translation import get_language, to_locale
from django.utils.translation import gettext as _

from .. import sessions

register = template.Library()


@register.inclusion_tag("accounts/suspension.html")
def suspension_notice(request: HttpRequest) -> dict[str, object]:
    notice = request.user.is_anonymous and sessions.suspension_notice(request)
    can_leave = notice and sessions.suspended_player(request) and sessions.may_sign_out(request)
    return {"notice": notice, "offer_sign_out": can_leave}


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
        when - timezone.now(),
        threshold=1,
        add_direction=True,
        locale=to_locale(get_language() or "en"),
    )


NOTICE_TEMPLATES: list[str] = []
"""An app that has news for a player adds the template that shows it."""


@register.simple_tag(takes_context=True)
def notices(context: template.RequestContext) -> str:
    shown = (render_to_string(name, request=context.request) for name in NOTICE_TEMPLATES)
    return format_html_join("", "{}", ((each,) for each in shown))
