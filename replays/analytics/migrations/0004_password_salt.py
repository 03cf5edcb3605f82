from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("analytics", "0003_move_counts"),
    ]

    operations = [
        migrations.AddField(
            model_name="passwordchange",
            name="salt",
            field=models.CharField(db_default="", max_length=32),
        ),
    ]
