"""What links the tries of one deal. Their games verify without it."""

from django.conf import settings
from django.db import models

from games.log.models import Game


def _player() -> "models.ForeignKey":
    """An erased account leaves a pseudonym that leads nowhere, as in the log."""
    return models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.DO_NOTHING,
        to_field="pseudonym",
        related_name="+",
        db_constraint=False,
    )


def _game() -> "models.ForeignKey[Game, Game]":
    return models.ForeignKey(Game, models.DO_NOTHING, related_name="+", db_constraint=False)


class Dare(models.Model):
    """A link to one seat of a deal. Its id tells nothing of the game that it was made from."""

    id = models.UUIDField(primary_key=True)
    game = _game()
    player = _player()
    seat = models.SmallIntegerField()
    deal = models.TextField(help_text="The digest of the position that the game began from.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.id)


class Try(models.Model):
    """Written just before its game is made, so the game may be missing."""

    game = models.OneToOneField(
        Game, models.DO_NOTHING, primary_key=True, related_name="+", db_constraint=False
    )
    player = _player()
    seat = models.SmallIntegerField()
    deal = models.TextField(help_text="The digest of the position that the game begins from.")
    source = models.UUIDField(db_index=True, help_text="The game or the dare that it comes from.")
    request = models.TextField(help_text="A digest of the `Idempotency-Key`, or empty.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.game_id)
