from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0011_among_strangers")]

    operations = [
        migrations.AddField(
            "game",
            "daily",
            models.DateField(help_text="The daily deal whose cards it uses.", null=True),
        ),
    ]
