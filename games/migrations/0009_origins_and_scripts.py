from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_rematch_of"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="origin",
            field=models.TextField(
                help_text="Why the server seated it. Null with a host.", null=True
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="source",
            field=models.TextField(
                help_text="The party, game or date that it comes from.", null=True
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="script",
            field=models.BooleanField(
                db_default=False, help_text="Whether an API token played here."
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("source__isnull", False)), fields=["source"], name="game_source"
            ),
        ),
    ]
