"""The log, and the tables that `derive` fills from it. `piles rebuild` can make those again."""

# ruff: noqa: DJ001 (analysts read these columns, and expect null for "does not apply")

from typing import cast

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from ..rules.options import HeadStart, Help


class Event(models.Model):
    """Append-only: a trigger refuses UPDATE, DELETE and TRUNCATE."""

    pk = models.CompositePrimaryKey("game_id", "seq")
    game_id = models.UUIDField()
    ticket = models.BigIntegerField()
    at = models.DateTimeField()
    seq = models.IntegerField()
    seat = models.SmallIntegerField(null=True)
    version = models.SmallIntegerField()
    kind = models.TextField()
    data = models.JSONField()
    hash = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.game_id} #{self.seq} {self.kind}"


class Game(models.Model):
    id = models.UUIDField(primary_key=True)
    code = models.TextField()
    phase = models.TextField()
    variant = models.BooleanField()
    verification = models.TextField()
    public = models.BooleanField()
    idle_rule = models.BooleanField()
    few_look_alikes = models.BooleanField(db_default=False)
    ruleset = models.SmallIntegerField(db_default=1)
    among_strangers = models.BooleanField(
        db_default=True, help_text="Whether its players go by their nicknames."
    )
    simulated = models.BooleanField()
    rematch_of = models.UUIDField(null=True, help_text="The game that this one follows.")
    origin = models.TextField(null=True, help_text="Why the server seated it. Null with a host.")
    source = models.TextField(null=True, help_text="The party, game or date that it comes from.")
    daily = models.DateField(null=True, help_text="The daily deal whose cards it uses.")
    fresh_deal = models.BooleanField(db_default=True, help_text="Shuffled for it, with no help.")
    players = models.SmallIntegerField()
    host = models.SmallIntegerField(null=True)
    workers = ArrayField(models.TextField(), help_text="Those that hold a player's socket.")
    created_at = models.DateTimeField()
    dealt_at = models.DateTimeField(null=True)

    ended_at = models.DateTimeField(null=True)
    ending = models.TextField(null=True)
    duration_ms = models.IntegerField(null=True)
    result_seq = models.IntegerField(null=True, help_text="The event that ended the game.")
    last_seq = models.IntegerField(null=True, help_text="Kept from the game's end on.")
    original_winner = models.SmallIntegerField(null=True)
    winner = models.SmallIntegerField(null=True, help_text="After any ruling.")
    ruling = models.TextField(null=True, help_text="The award or void in force.")
    changed_by_ruling = models.BooleanField(db_default=False)

    class Meta:
        default_permissions = ()
        indexes = (
            models.Index(fields=["code"], name="game_unfinished", condition=Q(ended_at=None)),
            models.Index(fields=["ended_at"], name="game_ended_at"),
            models.Index(fields=["source"], name="game_source", condition=Q(source__isnull=False)),
            models.Index(
                fields=["rematch_of"], name="game_rematch_of", condition=Q(rematch_of__isnull=False)
            ),
        )

    def __str__(self) -> str:
        return str(self.id)


def of_game(related_name: str) -> "models.ForeignKey[Game, Game]":
    return models.ForeignKey(
        Game, models.DO_NOTHING, related_name=related_name, db_constraint=False, db_index=False
    )


class Seat(models.Model):
    pk = models.CompositePrimaryKey("game_id", "number")
    game = of_game("seats")
    number = models.SmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.DO_NOTHING,
        to_field="pseudonym",
        related_name="seats",
        null=True,
        db_constraint=False,
        db_index=False,
        help_text="Null for a bot. An erased account leaves a pseudonym that leads nowhere.",
    )
    bot = models.TextField(null=True)
    script = models.BooleanField(db_default=False, help_text="Whether an API token played here.")
    head_start = models.SmallIntegerField(db_default=0, help_text="In sets.")
    sees_piles = models.BooleanField(db_default=False)
    helped = models.BooleanField(help_text="Whether a stand-in played here.")
    false_calls = models.IntegerField()

    moves = models.IntegerField(null=True)
    sets = models.SmallIntegerField(null=True, help_text="Correct face-up piles at the end.")
    cards_in_place = models.SmallIntegerField(null=True, help_text="At the end, face up or not.")
    place = models.SmallIntegerField(null=True, help_text="After any ruling. Equals share one.")
    won = models.BooleanField(help_text="After any ruling.")

    class Meta:
        default_permissions = ()
        indexes = (models.Index(fields=["player"], name="seat_player", condition=~Q(player=None)),)

    def __str__(self) -> str:
        return f"{self.game_id} seat {self.number}"

    @property
    def help(self) -> Help | None:
        return Help(cast(HeadStart, self.head_start), self.sees_piles) or None


class Call(models.Model):
    """A call of "Piles!" that has its verdict."""

    pk = models.CompositePrimaryKey("game_id", "seq")
    game = of_game("calls")
    seq = models.IntegerField()
    seat = models.SmallIntegerField()
    at = models.DateTimeField()
    outcome = models.TextField()
    automatic = models.BooleanField()
    mixed_piles = models.SmallIntegerField(help_text="0 for a true call.")
    confirmations = models.SmallIntegerField()
    challenges = models.SmallIntegerField()
    rival = models.SmallIntegerField(null=True, help_text="Who called before it.")
    margin_ms = models.IntegerField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.game_id} call {self.seq}"


class Dispute(models.Model):
    id = models.UUIDField(primary_key=True)
    game = of_game("disputes")
    seq = models.IntegerField()
    seat = models.SmallIntegerField()
    call = models.IntegerField()
    status = models.TextField(help_text="open, ruled, appealed or final.")
    opened_at = models.DateTimeField()
    claimed_by = models.TextField(null=True, help_text="A pseudonym, until `claimed_until`.")
    claimed_until = models.DateTimeField(null=True)
    appealed_at = models.DateTimeField(null=True)

    first_decision = models.TextField(null=True)
    decision = models.TextField(null=True, help_text="Of the latest ruling, as are the next three.")
    winner = models.SmallIntegerField(null=True)
    ruled_by = models.TextField(null=True)
    ruled_at = models.DateTimeField(null=True)
    won = models.BooleanField(null=True, help_text="By its opener. Null before a ruling.")

    class Meta:
        default_permissions = ()
        indexes = (
            models.Index(fields=["game"], name="dispute_game"),
            models.Index(fields=["status", "opened_at"], name="dispute_queue"),
        )

    def __str__(self) -> str:
        return str(self.id)
