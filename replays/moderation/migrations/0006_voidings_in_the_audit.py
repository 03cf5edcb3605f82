"""Adds voidings to the index from which the audit reads moderators' acts."""

from django.db import migrations

INDEX = """
    DROP INDEX event_by_moderator;
    CREATE INDEX event_by_moderator ON games_event (at)
    WHERE kind IN ('dispute_claimed', 'dispute_released', 'dispute_ruled'{})
"""


class Migration(migrations.Migration):
    dependencies = [("replays", "0005_reports")]
    operations = [migrations.RunSQL(INDEX.format(", 'game_voided'"), INDEX.format(""))]
