import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("players", "0003_nicknames"),)

    operations = (
        migrations.AddField(
            "player", "suspended_at", models.DateTimeField(editable=False, null=True)
        ),
        migrations.CreateModel(
            "ResetName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=30)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        settings.AUTH_USER_MODEL, models.CASCADE, related_name="reset_names"
                    ),
                ),
            ],
            options={"default_permissions": ()},
        ),
    )
