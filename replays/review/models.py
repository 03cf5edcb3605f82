"""The tables of the projection `reviews`. The analytics views read them too."""

# ruff: noqa: DJ001 (analysts read these columns, and expect null for "does not apply")

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from games.log.models import of_game


class ReviewedGame(models.Model):
    """Arrays keep a game's moves in one row, at a few bytes each, where rows would take 80."""

    game_id = models.UUIDField(primary_key=True)
    version = models.SmallIntegerField(help_text="Of the projection that wrote it.")
    review = models.JSONField()

    move_seq = ArrayField(models.IntegerField())
    move_seat = ArrayField(models.SmallIntegerField())
    move_kind = ArrayField(models.TextField())
    move_pile = ArrayField(models.SmallIntegerField())

    take_seq = ArrayField(models.IntegerField())
    take_seat = ArrayField(models.SmallIntegerField())
    take_played_by = ArrayField(models.TextField())
    take_clock_ms = ArrayField(models.IntegerField())
    take_reaction_ms = ArrayField(models.IntegerField(null=True))
    take_pile = ArrayField(models.SmallIntegerField())
    take_cards_in_place = ArrayField(models.SmallIntegerField())
    take_helped = ArrayField(models.BooleanField())
    take_leader = ArrayField(models.SmallIntegerField(null=True))
    take_leader_since_ms = ArrayField(models.IntegerField())

    class Meta:
        db_table = "review_game"
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.game_id)


class ReviewedSeat(models.Model):
    pk = models.CompositePrimaryKey("game_id", "seat")
    game = of_game("reviewed_seats")
    seat = models.SmallIntegerField()
    player = models.TextField(null=True, help_text="A pseudonym. Null for a bot.")
    ended_at = models.DateTimeField()
    typical = models.BooleanField(help_text="A fresh deal, played for long enough to judge.")
    figures = models.JSONField(help_text="The counts, and the measures that follow from them.")
    advice = models.TextField(null=True)

    class Meta:
        db_table = "review_seat"
        default_permissions = ()
        indexes = (
            models.Index(
                fields=["player", "ended_at"],
                name="review_typical",
                condition=Q(typical=True, player__isnull=False),
            ),
        )

    def __str__(self) -> str:
        return f"{self.game_id} seat {self.seat}"
