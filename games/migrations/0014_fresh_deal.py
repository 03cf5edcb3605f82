from django.db import migrations, models

FILL = """
    UPDATE games_game SET fresh_deal = false
    WHERE origin IN ('retry', 'position', 'dare', 'daily') OR few_look_alikes
        OR id IN (SELECT game_id FROM games_seat WHERE head_start > 0 OR sees_piles)
"""


class Migration(migrations.Migration):
    dependencies = (("games", "0013_help"),)

    operations = (
        migrations.AddField(
            "game",
            "fresh_deal",
            models.BooleanField(db_default=True, help_text="Shuffled for it, with no help."),
        ),
        migrations.RunSQL(FILL, migrations.RunSQL.noop),
    )
