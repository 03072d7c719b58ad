from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations, models


def keep_ten_minutes(apps: Apps, _editor: object) -> None:
    apps.get_model("seasons", "Season").objects.update(lead_minutes=10)
    contests = apps.get_model("contests", "Contest").objects.filter(pk=models.OuterRef("pk"))
    waiting = apps.get_model("seasons", "Fixture").objects.filter(contest__stage="scheduled")
    waiting.exclude(due_at=None).update(
        entries_close_at=models.Subquery(contests.values("starts_at")) - timedelta(minutes=10)
    )


class Migration(migrations.Migration):
    dependencies = [
        ("seasons", "0006_grounds_of_awards"),
    ]

    operations = [
        migrations.AddField(
            model_name="fixture",
            name="entries_close_at",
            field=models.DateTimeField(
                help_text="When it is to lock by itself. None if it has, or if a host will.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="lead_minutes",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (2, "Two minutes"),
                    (5, "Five minutes"),
                    (10, "Ten minutes"),
                    (60, "An hour"),
                    (360, "Six hours"),
                    (1440, "A day"),
                    (2880, "Two days"),
                    (4320, "Three days"),
                ],
                default=1440,
                help_text="How long before each start a contest locks.",
            ),
        ),
        migrations.RunPython(keep_ten_minutes, migrations.RunPython.noop),
    ]
