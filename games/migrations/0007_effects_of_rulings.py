from django.db import migrations, models

# Analysts already read this figure, so it must be right before the projections have caught up.
CHANGED = """
    UPDATE games_game SET changed_by_ruling = true
    WHERE ruling IS NOT NULL AND (winner IS NULL OR winner IS DISTINCT FROM original_winner)
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0006_projections")]
    operations = [
        migrations.AlterField(
            "game", "ruling", models.TextField(null=True, help_text="The award or void in force.")
        ),
        migrations.AddField("game", "changed_by_ruling", models.BooleanField(db_default=False)),
        migrations.AddField(
            "dispute",
            "won",
            models.BooleanField(null=True, help_text="By its opener. Null before a ruling."),
        ),
        migrations.RunSQL(CHANGED, migrations.RunSQL.noop),
    ]
