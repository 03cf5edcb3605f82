"""Autovacuum of the log would take half a core from live play, for a quarter of a second or more.

So it samples 6,000 rows, not 30,000, and rests for most of the time.
"""

from django.db import migrations

SAMPLED = "game_id", "seq", "kind", "seat", "at"
UNSAMPLED = "ticket", "version"


def statistics(columns: tuple[str, ...], target: int) -> str:
    changes = (f"ALTER {column} SET STATISTICS {target}" for column in columns)
    return f"ALTER TABLE games_event {', '.join(changes)}"


class Migration(migrations.Migration):
    dependencies = [("games", "0014_fresh_deal")]
    operations = [
        migrations.RunSQL(statistics(SAMPLED, 20), statistics(SAMPLED, -1)),
        migrations.RunSQL(statistics(UNSAMPLED, 0), statistics(UNSAMPLED, -1)),
        migrations.RunSQL(
            "ALTER TABLE games_event"
            " SET (autovacuum_vacuum_cost_delay = 20, autovacuum_vacuum_cost_limit = 100)",
            "ALTER TABLE games_event"
            " RESET (autovacuum_vacuum_cost_delay, autovacuum_vacuum_cost_limit)",
        ),
    ]
