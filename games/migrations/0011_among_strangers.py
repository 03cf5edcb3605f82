from django.db import migrations, models

# Not left to the background, which derives only finished games again, and takes a while.
NEVER_PUBLIC = """
    UPDATE games_game AS game SET among_strangers = false
    WHERE origin IS DISTINCT FROM 'quick_play' AND NOT EXISTS (
        SELECT FROM games_event
        WHERE game_id = game.id AND kind IN ('game_created', 'options_changed')
            AND data -> 'options' -> 'public' = 'true'
    )
"""


class Migration(migrations.Migration):
    dependencies = (("games", "0010_no_ranked_wins"),)

    operations = (
        migrations.AddField(
            "game",
            "among_strangers",
            models.BooleanField(
                db_default=True, help_text="Whether its players go by their nicknames."
            ),
        ),
        migrations.RunSQL(NEVER_PUBLIC, migrations.RunSQL.noop),
    )
