"""Keeping a name that a moderator has reset from being set straight back."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from .models import Player, ResetName
from .spelling import is_respelling

BARRED_FOR = timedelta(days=30)


def check(player: Player, name: str) -> None:
    """Raises a ValidationError for a name that this player may not take."""
    barred = player.reset_names.filter(at__gt=timezone.now() - BARRED_FOR)
    if name and any(is_respelling(name, each.name) for each in barred):
        raise ValidationError(
            _("A moderator took away a name like that. Please choose a different one."), "reset"
        )


def forget_expired() -> None:
    ResetName.objects.filter(at__lte=timezone.now() - BARRED_FOR).delete()
