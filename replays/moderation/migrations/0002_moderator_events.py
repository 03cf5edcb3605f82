"""Lets the audit read moderators' acts straight from the log, newest first."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("replays", "0001_initial"), ("games", "0001_initial")]

    operations = [
        migrations.RunSQL(
            """
            CREATE INDEX event_by_moderator ON games_event (at)
            WHERE kind IN ('dispute_claimed', 'dispute_released', 'dispute_ruled')
            """,
            "DROP INDEX event_by_moderator",
        )
    ]
