import uuid

import django.db.models.deletion
import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Box",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("edition", models.UUIDField(default=uuid.uuid4)),
            ],
        ),
        migrations.CreateModel(
            name="Chart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("event", "Event"), ("push", "Push"), ("deck", "Deck")],
                        max_length=5,
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("rows", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Food",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("unit", models.CharField(max_length=20)),
                ("minutes", models.PositiveSmallIntegerField()),
                (
                    "record",
                    models.PositiveIntegerField(help_text="The total that the chart is scaled to."),
                ),
                ("cells", models.JSONField(help_text="25 rows of 24 amounts, in hundredths.")),
                ("retired", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=255)),
                ("data", models.BinaryField()),
                ("at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("eater", "Eaters"),
                            ("chart", "Charts"),
                            ("season", "Seasons"),
                            ("league", "League"),
                        ],
                        max_length=6,
                    ),
                ),
                ("action", models.CharField(max_length=40)),
                ("subject", models.TextField()),
                ("subject_id", models.BigIntegerField(null=True)),
                (
                    "edits",
                    models.JSONField(
                        default=list, help_text="What changed, from what, and to what."
                    ),
                ),
                (
                    "box",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="charts.box",
                    ),
                ),
            ],
        ),
    ]
