from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("stables", "0005_stored_stables")]

    operations = [
        migrations.AlterField(
            "stable",
            "league_stable",
            models.ForeignKey("stables.leaguestable", models.CASCADE, related_name="seasons"),
        )
    ]
