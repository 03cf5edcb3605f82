from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0002_append_only")]
    operations = [migrations.AddField("worker", "tally", models.JSONField(default=dict))]
