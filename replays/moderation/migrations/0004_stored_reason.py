"""Renames a model. Its table keeps its name."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("replays", "0003_new_name")]

    operations = [
        migrations.AlterModelTable("Words", "replays_words"),
        migrations.RenameModel("Words", "StoredReason"),
    ]
