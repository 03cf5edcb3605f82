"""The tables of the projection `move_counts`, and the record of password changes."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from games.log.models import of_game


class MoveCounts(models.Model):
    """A game's histograms. Each game has two rows: people's moves, and machines'."""

    pk = models.CompositePrimaryKey("game_id", "by_people")
    game = of_game("move_counts")
    by_people = models.BooleanField()
    reactions = ArrayField(models.IntegerField())
    margins = ArrayField(models.IntegerField())
    machine_moves = models.IntegerField(db_default=0)

    class Meta:
        db_table = "analytics_tally"
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.game_id}, {'people' if self.by_people else 'machines'}"


class Mixup(models.Model):
    """A garment that lay in a pile which was turned up as a set of another."""

    pk = models.CompositePrimaryKey("game_id", "seq", "odd_garment")
    game = of_game("mixups")
    seq = models.IntegerField()
    seat = models.SmallIntegerField()
    at = models.DateTimeField()
    played_by = models.TextField()
    garment = models.TextField()
    odd_garment = models.TextField()
    look_alike = models.BooleanField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.game_id} #{self.seq} {self.odd_garment}"


class PasswordChange(models.Model):
    """The analysts' database password follows from the secret key and these rows."""

    at = models.DateTimeField(auto_now_add=True)
    salt = models.CharField(max_length=32, db_default="")
    """Random, so that a change made after a restore cannot repeat a password that was revoked."""

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.at)
