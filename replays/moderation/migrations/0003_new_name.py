from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("replays", "0002_moderator_events")]
    operations = [
        migrations.AddField("accountact", "new_name", models.TextField(blank=True, db_default="")),
    ]
