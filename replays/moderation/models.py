"""What moderation keeps beside the log. None of it can be derived from the log."""

from typing import Any
from uuid import uuid4

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.log.models import of_game


class StoredReason(models.Model):
    """The reason for a dispute, a ruling or an appeal. Its event holds only the digest."""

    digest = models.CharField(primary_key=True, max_length=64)
    game_id = models.UUIDField()
    salt = models.CharField(max_length=32)
    text = models.TextField()
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="+",
        null=True,
        help_text="Null in a simulated game.",
    )
    pending_since = models.DateTimeField(null=True, help_text="Until its event is in the log.")

    class Meta:
        db_table = "replays_words"
        default_permissions = ()
        indexes = (
            models.Index(
                fields=["pending_since"],
                name="words_pending",
                condition=models.Q(pending_since__isnull=False),
            ),
        )

    def __str__(self) -> str:
        return self.digest


class SeenRuling(models.Model):
    """A player has been shown this ruling."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    dispute_id = models.UUIDField()
    ruled_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = (
            models.UniqueConstraint(fields=["player", "dispute_id", "ruled_at"], name="seen_once"),
        )

    def __str__(self) -> str:
        return f"{self.dispute_id} at {self.ruled_at}"


class AccountAct(models.Model):
    """What a moderator did to an account or its reports. Pseudonyms let it outlive them both."""

    class Kind(models.TextChoices):
        SUSPENDED = "suspended"
        REINSTATED = "reinstated"
        NAME_RESET = "name_reset"
        REPORTS_CLAIMED = "reports_claimed"
        REPORTS_RELEASED = "reports_released"
        REPORTS_CLOSED = "reports_closed"

    at = models.DateTimeField(default=timezone.now, db_index=True)
    kind = models.CharField(max_length=16, choices=Kind)
    moderator = models.CharField(max_length=16)
    player = models.CharField(max_length=16, db_index=True)
    reason = models.TextField()
    old_name = models.TextField(blank=True)
    new_name = models.TextField(blank=True, db_default="")
    games = ArrayField(models.UUIDField(), db_default=[], help_text="Those of the reports.")
    outcome = models.TextField(blank=True, db_default="", help_text="Of the reports.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.player} {self.kind}"


class Report(models.Model):
    """A complaint about a person at a table. It is not in the log, which the table can read."""

    class Reason(models.TextChoices):
        NAME = "name", _("An unkind name")
        SCRIPT = "script", _("A program is playing for them")
        SPOILING = "spoiling", _("Spoiling the game on purpose")

    class Outcome(models.TextChoices):
        DISMISS = "dismiss", "Dismissed"
        VOID = "void", "Game voided"
        RESET_NAME = "reset_name", "Name reset"
        SUSPEND = "suspend", "Player suspended"

    id = models.UUIDField(primary_key=True, default=uuid4)
    game = of_game("+")
    seat = models.SmallIntegerField()
    player = models.CharField(max_length=16, db_index=True, help_text="Who sat there at the time.")
    name = models.TextField(help_text="As the table saw it then. Empty once they are erased.")
    reason = models.CharField(max_length=16, choices=Reason)
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, related_name="+", null=True
    )
    signs = ArrayField(models.TextField(), default=list, help_text="Of a report by the server.")
    opened_at = models.DateTimeField(default=timezone.now)

    claimed_by = models.CharField(max_length=16, blank=True)
    claimed_until = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=16, choices=Outcome, blank=True)
    closed_at = models.DateTimeField(null=True)
    seen = models.BooleanField(
        default=False, help_text="Whether its reporter has read the outcome."
    )

    class Meta:
        default_permissions = ()
        indexes = (
            models.Index(fields=["game"], name="report_game"),
            models.Index(fields=["player"], name="report_open", condition=models.Q(outcome="")),
        )
        constraints = (
            models.UniqueConstraint(
                fields=["game", "player", "reporter", "reason"],
                name="report_open_once",
                condition=models.Q(outcome=""),
            ),
            models.UniqueConstraint(
                fields=["game", "seat"], name="report_automatic_once", condition=~models.Q(signs=[])
            ),
        )

    def __str__(self) -> str:
        return f"{self.player} {self.reason}"


@receiver(post_delete, sender=settings.AUTH_USER_MODEL)
def forget_account(instance: Any, **details: Any) -> None:
    """The acts stay in the audit, without their reasons, which may well name the erased player."""
    AccountAct.objects.filter(player=instance.pseudonym).update(reason="", old_name="", new_name="")
    Report.objects.filter(player=instance.pseudonym).update(name="")
