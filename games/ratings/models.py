"""The ratings' tables. All but `Amendment` are a projection, which `piles rebuild` makes again."""

from django.conf import settings
from django.db import models
from django.db.models import Q

from ..log.models import of_game
from .formula import SETTLED_AFTER, START, START_SIGMA

ON_THE_BOARD = Q(listed=True, games__gte=SETTLED_AFTER)


class Rating(models.Model):
    player = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.DO_NOTHING,
        to_field="pseudonym",
        primary_key=True,
        related_name="+",
        db_constraint=False,
    )
    points = models.IntegerField(default=START)
    sigma = models.FloatField(default=START_SIGMA, help_text="How uncertain the points are.")
    games = models.IntegerField(default=0, help_text="Those that counted.")
    played_at = models.DateTimeField(null=True)
    suspended = models.BooleanField(default=False, help_text="As of the amendments applied so far.")
    listed = models.BooleanField(
        default=False, help_text="An account in good standing. Kept here so that a rank is no join."
    )

    class Meta:
        default_permissions = ()
        indexes = (
            models.Index(
                fields=["-points", "played_at"], name="rating_board", condition=ON_THE_BOARD
            ),
        )

    def __str__(self) -> str:
        return f"{self.player_id}: {self.points}"

    @property
    def provisional(self) -> bool:
        return self.games < SETTLED_AFTER


class RatedSeat(models.Model):
    """A seat in quick play. It keeps all that is needed to rate its game again, alone."""

    pk = models.CompositePrimaryKey("game_id", "number")
    game = of_game("+")
    number = models.SmallIntegerField()
    player = models.TextField(null=True, help_text="A pseudonym. Null for a bot.")  # noqa: DJ001
    position = models.BigIntegerField(help_text="Of the game's first result, among all results.")
    place = models.SmallIntegerField(
        null=True, help_text="Null if unrated from the start, or void."
    )
    helped = models.BooleanField(help_text="Whether a stand-in played here.")
    script = models.BooleanField(help_text="Whether an API token ever played here.")
    held = models.BooleanField(help_text="Its play was beyond a person's, and is not yet cleared.")

    before = models.IntegerField(help_text="Its rating before the game, as are the next two.")
    sigma = models.FloatField()
    provisional = models.BooleanField()
    change = models.IntegerField(null=True, help_text="Null if the game does not count for it.")

    class Meta:
        default_permissions = ()
        indexes = (
            models.Index(
                fields=["player", "position"], name="rated_seat_player", condition=~Q(player=None)
            ),
        )

    def __str__(self) -> str:
        return f"{self.game_id} seat {self.number}"


class Amendment(models.Model):
    """A decision that changes ratings and is in no game's log. `piles rebuild` keeps these rows."""

    class Kind(models.TextChoices):
        SUSPEND = "suspend"
        REINSTATE = "reinstate"
        RELEASE = "release"

    id = models.BigAutoField(primary_key=True)
    after = models.BigIntegerField(help_text="It takes effect after the result at this position.")
    kind = models.TextField(choices=Kind)
    player = models.TextField(db_index=True, help_text="A pseudonym.")
    game_id = models.UUIDField(null=True, help_text="Of a release.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.kind} {self.player}"


class AppliedAmendment(models.Model):
    amendment = models.OneToOneField(Amendment, models.CASCADE, primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)
