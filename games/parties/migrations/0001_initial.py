import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="PartyEvent",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "party_id",
                        "seq",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("party_id", models.UUIDField()),
                ("seq", models.IntegerField()),
                ("ticket", models.BigIntegerField(help_text="Its time, in microseconds.")),
                ("version", models.SmallIntegerField()),
                ("kind", models.TextField()),
                ("data", models.JSONField()),
                ("hash", models.TextField()),
            ],
            options={
                "db_table": "parties_event",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "party_id",
                        "player",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("party_id", models.UUIDField()),
                ("player", models.TextField()),
                ("until", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game_id",
                        "seat",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("game_id", models.UUIDField()),
                ("seat", models.SmallIntegerField()),
                ("player", models.TextField()),
                ("points", models.SmallIntegerField()),
                ("wins", models.SmallIntegerField()),
                ("cards_in_place", models.SmallIntegerField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Party",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        help_text="Whoever has it can join.", primary_key=True, serialize=False
                    ),
                ),
                (
                    "pseudonym",
                    models.UUIDField(
                        help_text="What its games and analysts know it by.", unique=True
                    ),
                ),
                ("code", models.TextField()),
                ("organiser", models.TextField(db_index=True)),
                ("rounds", models.SmallIntegerField()),
                ("in_round", models.BooleanField()),
                ("ended", models.BooleanField()),
                ("last_seq", models.IntegerField()),
                ("changed_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(
                        condition=models.Q(("ended", False)), fields=["code"], name="party_open"
                    ),
                    models.Index(
                        condition=models.Q(("in_round", True)), fields=["id"], name="party_in_round"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "party_id",
                        "number",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.SmallIntegerField()),
                ("player", models.TextField(db_index=True)),
                ("removed", models.BooleanField()),
                (
                    "party",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="parties.party",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                ("game_id", models.UUIDField(primary_key=True, serialize=False)),
                ("round", models.SmallIntegerField()),
                ("number", models.SmallIntegerField(help_text="From 1 in each round.")),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="parties.party",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
