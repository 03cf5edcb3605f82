"""Limits on the forms that check or hash a password."""

import math

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.forms import BaseForm
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from piles_backend.server.limits import CLASSROOM, address_of, hit

from .names import fold_username

ADDRESSES = 5
"""An account's limit is that of this many addresses, so one alone cannot lock its owner out."""

_TOO_MANY = "too_many"


def count_password(request: HttpRequest, username: str) -> None:
    """Counts one try at an account's password, whether or not the account exists."""
    address, account = address_of(request), fold_username(username)
    _refuse_for(
        hit("sign_in", f"address {address}", CLASSROOM)
        or hit("sign_in", f"pair {address} {account}")
        or hit("sign_in", f"account {account}", ADDRESSES)
    )


def count_new_account(request: HttpRequest) -> None:
    _refuse_for(hit("guests", address_of(request)))


def status_of(form: BaseForm) -> int:
    return 429 if form.has_error(NON_FIELD_ERRORS, _TOO_MANY) else 200


def _refuse_for(seconds: int) -> None:
    if seconds:
        reason = _("Too many tries.")
        raise ValidationError(f"{reason} {please_wait(seconds)}", _TOO_MANY)


def please_wait(seconds: float) -> str:
    """
    >>> please_wait(61)
    'Please wait 2 minutes, then try again.'
    """
    minutes = math.ceil(seconds / 60)
    return ngettext(
        "Please wait a minute, then try again.",
        "Please wait %(minutes)s minutes, then try again.",
        max(minutes, 1),
    ) % {"minutes": minutes}
