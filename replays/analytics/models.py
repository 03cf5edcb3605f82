"""What `tallies` works out from each finished game, which `piles rebuild` can make again."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from games.log.models import of_game


class Tally(models.Model):
    """A game's histograms. Each game has two rows: people's moves, and machines'."""

    pk = models.CompositePrimaryKey("game_id", "by_people")
    game = of_game("tallies")
    by_people = models.BooleanField()
    reactions = ArrayField(models.IntegerField())
    margins = ArrayField(models.IntegerField())

    class Meta:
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
    """The analysts' database password follows from the secret key and the number of these."""

    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.at)
