from django.db import migrations


class Migration(migrations.Migration):
    """Makes room for the views, which `schema.upkeep` creates and keeps up to date."""

    dependencies = [("analytics", "0001_initial"), ("games", "0002_append_only")]
    operations = [
        migrations.RunSQL(
            "CREATE INDEX game_finished_id ON games_game "
            "((CASE WHEN ended_at IS NOT NULL THEN id END))",
            "DROP INDEX game_finished_id",
        ),
        migrations.RunSQL("CREATE SCHEMA analytics", "DROP SCHEMA analytics CASCADE"),
    ]
