from django.db import migrations

from replays.analytics.schema import creation
from replays.analytics.schema.view import FINISHED_ID


class Migration(migrations.Migration):
    dependencies = [("analytics", "0001_initial"), ("games", "0002_append_only")]
    operations = [
        migrations.RunSQL(
            f"CREATE INDEX game_finished_id ON games_game (({FINISHED_ID}))",
            "DROP INDEX game_finished_id",
        ),
        migrations.RunSQL("CREATE SCHEMA analytics", "DROP SCHEMA analytics CASCADE"),
        migrations.RunSQL([*creation()], migrations.RunSQL.noop),
    ]
