import uuid

import django.contrib.postgres.fields
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_no_ranked_wins"),
        ("replays", "0004_stored_reason"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="accountact",
            name="games",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.UUIDField(),
                db_default=[],
                help_text="Those of the reports.",
                size=None,
            ),
        ),
        migrations.AddField(
            model_name="accountact",
            name="outcome",
            field=models.TextField(blank=True, db_default="", help_text="Of the reports."),
        ),
        migrations.AlterField(
            model_name="accountact",
            name="kind",
            field=models.CharField(
                choices=[
                    ("suspended", "Suspended"),
                    ("reinstated", "Reinstated"),
                    ("name_reset", "Name Reset"),
                    ("reports_claimed", "Reports Claimed"),
                    ("reports_released", "Reports Released"),
                    ("reports_closed", "Reports Closed"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("seat", models.SmallIntegerField()),
                (
                    "player",
                    models.CharField(
                        db_index=True, help_text="Who sat there at the time.", max_length=16
                    ),
                ),
                (
                    "name",
                    models.TextField(
                        help_text="As the table saw it then. Empty once they are erased."
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("name", "An unkind name"),
                            ("script", "A program is playing for them"),
                            ("spoiling", "Spoiling the game on purpose"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "signs",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(),
                        default=list,
                        help_text="Of a report by the server.",
                        size=None,
                    ),
                ),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("claimed_by", models.CharField(blank=True, max_length=16)),
                ("claimed_until", models.DateTimeField(null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("dismiss", "Dismissed"),
                            ("void", "Game voided"),
                            ("reset_name", "Name reset"),
                            ("suspend", "Player suspended"),
                        ],
                        max_length=16,
                    ),
                ),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "seen",
                    models.BooleanField(
                        default=False, help_text="Whether its reporter has read the outcome."
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["game"], name="report_game"),
                    models.Index(
                        condition=models.Q(("outcome", "")), fields=["player"], name="report_open"
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("outcome", "")),
                        fields=("game", "player", "reporter", "reason"),
                        name="report_open_once",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("signs", []), _negated=True),
                        fields=("game", "seat"),
                        name="report_automatic_once",
                    ),
                ],
            },
        ),
    ]
