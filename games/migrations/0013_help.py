from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("games", "0012_daily"),)

    operations = (
        migrations.AddField("game", "few_look_alikes", models.BooleanField(db_default=False)),
        migrations.AddField(
            "seat", "head_start", models.SmallIntegerField(db_default=0, help_text="In sets.")
        ),
        migrations.AddField("seat", "sees_piles", models.BooleanField(db_default=False)),
    )
