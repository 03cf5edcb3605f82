from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0007_effects_of_rulings")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="rematch_of",
            field=models.UUIDField(help_text="The game that this one follows.", null=True),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("rematch_of__isnull", False)),
                fields=["rematch_of"],
                name="game_rematch_of",
            ),
        ),
    ]
