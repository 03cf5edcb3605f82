import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0011_among_strangers"),
    ]

    operations = [
        migrations.CreateModel(
            name="ReviewedGame",
            fields=[
                ("game_id", models.UUIDField(primary_key=True, serialize=False)),
                ("version", models.SmallIntegerField(help_text="Of the projection that wrote it.")),
                ("review", models.JSONField()),
                (
                    "move_seq",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.IntegerField(), size=None
                    ),
                ),
                (
                    "move_seat",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.SmallIntegerField(), size=None
                    ),
                ),
                (
                    "move_kind",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), size=None
                    ),
                ),
                (
                    "move_pile",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.SmallIntegerField(), size=None
                    ),
                ),
                (
                    "take_seq",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.IntegerField(), size=None
                    ),
                ),
                (
                    "take_seat",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.SmallIntegerField(), size=None
                    ),
                ),
                (
                    "take_clock_ms",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.IntegerField(), size=None
                    ),
                ),
                (
                    "take_pile",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.SmallIntegerField(), size=None
                    ),
                ),
                (
                    "take_cards_in_place",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.SmallIntegerField(), size=None
                    ),
                ),
                (
                    "take_helped",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BooleanField(), size=None
                    ),
                ),
                (
                    "take_leader",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.SmallIntegerField(null=True), size=None
                    ),
                ),
                (
                    "take_played_by",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), size=None
                    ),
                ),
                (
                    "take_reaction_ms",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.IntegerField(null=True), size=None
                    ),
                ),
                (
                    "take_leader_since_ms",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.IntegerField(), size=None
                    ),
                ),
            ],
            options={
                "db_table": "review_game",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="ReviewedSeat",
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
                ("seat", models.SmallIntegerField()),
                ("player", models.TextField(help_text="A pseudonym. Null for a bot.", null=True)),
                ("ended_at", models.DateTimeField()),
                (
                    "typical",
                    models.BooleanField(help_text="A fresh deal, played for long enough to judge."),
                ),
                (
                    "figures",
                    models.JSONField(
                        help_text="The counts, and the measures that follow from them."
                    ),
                ),
                ("advice", models.TextField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="reviewed_seats",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "db_table": "review_seat",
                "default_permissions": (),
                "indexes": [
                    models.Index(
                        condition=models.Q(("player__isnull", False), ("typical", True)),
                        fields=["player", "ended_at"],
                        name="review_typical",
                    )
                ],
            },
        ),
    ]
