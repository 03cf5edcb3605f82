"""A party's log, the tables that are made from it, and who is present."""

from django.db import models
from django.db.models import Q


class PartyEvent(models.Model):
    """Append-only, by the same trigger as the games' log."""

    pk = models.CompositePrimaryKey("party_id", "seq")
    party_id = models.UUIDField()
    seq = models.IntegerField()
    ticket = models.BigIntegerField(help_text="Its time, in microseconds.")
    version = models.SmallIntegerField()
    kind = models.TextField()
    data = models.JSONField()
    hash = models.TextField()

    class Meta:
        db_table = "parties_event"
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.party_id} #{self.seq} {self.kind}"


class Party(models.Model):
    """Written with each event, as are `Member` and `Table`."""

    id = models.UUIDField(primary_key=True, help_text="Whoever has it can join.")
    pseudonym = models.UUIDField(unique=True, help_text="What its games and analysts know it by.")
    code = models.TextField()
    organiser = models.TextField(db_index=True)
    rounds = models.SmallIntegerField()
    in_round = models.BooleanField()
    ended = models.BooleanField()
    last_seq = models.IntegerField()
    changed_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        indexes = (
            models.Index(fields=["code"], name="party_open", condition=Q(ended=False)),
            models.Index(fields=["id"], name="party_in_round", condition=Q(in_round=True)),
        )

    def __str__(self) -> str:
        return self.code


class Member(models.Model):
    pk = models.CompositePrimaryKey("party_id", "number")
    party = models.ForeignKey(Party, models.CASCADE, related_name="members", db_index=False)
    number = models.SmallIntegerField()
    player = models.TextField(db_index=True)
    removed = models.BooleanField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.party_id} member {self.number}"


class Table(models.Model):
    """A game that a round has seated. It may not have been made yet."""

    game_id = models.UUIDField(primary_key=True)
    party = models.ForeignKey(Party, models.CASCADE, related_name="tables")
    round = models.SmallIntegerField()
    number = models.SmallIntegerField(help_text="From 1 in each round.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.party_id} round {self.round} table {self.number}"


class Score(models.Model):
    """What a person got from one finished game, after any ruling. A projection writes it."""

    pk = models.CompositePrimaryKey("game_id", "seat")
    game_id = models.UUIDField()
    seat = models.SmallIntegerField()
    player = models.TextField()
    points = models.SmallIntegerField()
    wins = models.SmallIntegerField()
    cards_in_place = models.SmallIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.game_id} seat {self.seat}"


class Presence(models.Model):
    """Not history, so not in the log: a round's seating records who was there when it mattered."""

    pk = models.CompositePrimaryKey("party_id", "player")
    party_id = models.UUIDField()
    player = models.TextField()
    until = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.player} at {self.party_id}"
