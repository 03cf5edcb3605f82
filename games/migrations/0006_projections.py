from django.db import migrations, models

# Each finished game enters with its result as it stands, in the order of their ends.
OLD_RESULTS = """
    INSERT INTO games_result (game_id, seq, at, position)
    SELECT id, last_seq, ended_at, row_number() OVER (ORDER BY ended_at, id)
    FROM games_game WHERE ended_at IS NOT NULL
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0005_rulesets_and_places")]
    operations = [
        migrations.CreateModel(
            "ResultEntry",
            [
                ("pk", models.CompositePrimaryKey("game_id", "seq", serialize=False)),
                ("game_id", models.UUIDField()),
                (
                    "seq",
                    models.IntegerField(
                        help_text="The result is that of the game's state at this event."
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "position",
                    models.BigIntegerField(
                        null=True, unique=True, help_text="Given after the commit."
                    ),
                ),
            ],
            options={"db_table": "games_result", "default_permissions": ()},
        ),
        migrations.CreateModel(
            "Checkpoint",
            [
                ("name", models.TextField(primary_key=True, serialize=False)),
                ("version", models.IntegerField(default=0)),
                ("position", models.BigIntegerField(default=0)),
                ("backlog_end", models.BigIntegerField(default=0)),
            ],
            options={"default_permissions": ()},
        ),
        migrations.CreateModel(
            "SkippedResult",
            [
                ("pk", models.CompositePrimaryKey("projection", "game_id", "seq", serialize=False)),
                ("projection", models.TextField()),
                ("game_id", models.UUIDField()),
                ("seq", models.IntegerField()),
                ("error", models.TextField()),
            ],
            options={"default_permissions": ()},
        ),
        migrations.RunSQL(OLD_RESULTS, migrations.RunSQL.noop),
    ]
