from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_no_statistics_on_payloads"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="ruleset",
            field=models.SmallIntegerField(db_default=1),
        ),
        migrations.AddField(
            model_name="seat",
            name="cards_in_place",
            field=models.SmallIntegerField(help_text="At the end, face up or not.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="place",
            field=models.SmallIntegerField(
                help_text="After any ruling. Equals share one.", null=True
            ),
        ),
    ]
