import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("roster", "0003_retire_closed_watch_links")]

    operations = [
        migrations.AddField("eater", "age", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField(
            "eater",
            "pinned",
            models.BooleanField(default=True, help_text="Off-seasons leave the eater alone."),
        ),
        migrations.AddField(
            "eater",
            "career",
            models.JSONField(default=dict, help_text="The off-season's hidden numbers."),
        ),
        migrations.AddField(
            "league",
            "has_off_season",
            models.BooleanField(default=False, verbose_name="eaters age between seasons"),
        ),
        migrations.CreateModel(
            "LeagueLevel",
            [
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="roster.league",
                    ),
                ),
                ("level", models.JSONField()),
            ],
        ),
    ]
