"""No query filters on these whole values, and sorting samples of them makes ANALYZE slow."""

from django.db import migrations

STATISTICS = "ALTER TABLE games_event ALTER data SET STATISTICS {0}, ALTER hash SET STATISTICS {0}"


class Migration(migrations.Migration):
    dependencies = [("games", "0003_worker_tally")]
    operations = [migrations.RunSQL(STATISTICS.format(0), STATISTICS.format(-1))]
