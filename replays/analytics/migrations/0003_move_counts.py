from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("analytics", "0002_views")]
    operations = [
        migrations.AlterModelTable("Tally", "analytics_tally"),
        migrations.RenameModel("Tally", "MoveCounts"),
        migrations.AlterField(
            "MoveCounts",
            "game",
            models.ForeignKey(
                "games.game",
                models.DO_NOTHING,
                related_name="move_counts",
                db_constraint=False,
                db_index=False,
            ),
        ),
        migrations.AddField("MoveCounts", "machine_moves", models.IntegerField(db_default=0)),
    ]
