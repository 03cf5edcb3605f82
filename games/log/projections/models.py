"""The order of all results, and how far each projection has come through it."""

from django.db import models


class ResultEntry(models.Model):
    """A game has ended, or a ruling has changed its result. Committed with the event itself.

    `piles rebuild` keeps these rows, because nothing else records their order.
    """

    pk = models.CompositePrimaryKey("game_id", "seq")
    game_id = models.UUIDField()
    seq = models.IntegerField(help_text="The result is that of the game's state at this event.")
    at = models.DateTimeField()
    position = models.BigIntegerField(null=True, unique=True, help_text="Given after the commit.")

    class Meta:
        db_table = "games_result"
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.game_id} #{self.seq}"


class Checkpoint(models.Model):
    """The position of the last result that a projection has been given.

    `backlog_end` was the last position of all when the projection last started over.
    """

    name = models.TextField(primary_key=True)
    version = models.IntegerField(default=0)
    position = models.BigIntegerField(default=0)
    backlog_end = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.name} at {self.position}"


class SkippedResult(models.Model):
    """A result on which a projection failed. It is tried again when the projection starts over."""

    pk = models.CompositePrimaryKey("projection", "game_id", "seq")
    projection = models.TextField()
    game_id = models.UUIDField()
    seq = models.IntegerField()
    error = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"game {self.game_id}, event {self.seq}: {self.projection} failed ({self.error})"
