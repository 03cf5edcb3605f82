"""What moderation keeps beside the log. None of it can be derived from the log."""

from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone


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
    """What a moderator did to an account. It names both by pseudonym, and so outlives them."""

    class Kind(models.TextChoices):
        SUSPENDED = "suspended"
        REINSTATED = "reinstated"
        NAME_RESET = "name_reset"

    at = models.DateTimeField(default=timezone.now, db_index=True)
    kind = models.CharField(max_length=16, choices=Kind)
    moderator = models.CharField(max_length=16)
    player = models.CharField(max_length=16, db_index=True)
    reason = models.TextField()
    old_name = models.TextField(blank=True)
    new_name = models.TextField(blank=True, db_default="")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.player} {self.kind}"


@receiver(post_delete, sender=settings.AUTH_USER_MODEL)
def forget_account(instance: Any, **_: Any) -> None:
    """The acts stay in the audit, without their reasons, which may well name the erased player."""
    AccountAct.objects.filter(player=instance.pseudonym).update(reason="", old_name="", new_name="")
