import django.db.models.deletion
import django.db.models.functions.text
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("roster", "0001_initial"),
        ("seasons", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "season",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="seasons.season",
                    ),
                ),
                ("eaters_each", models.PositiveSmallIntegerField()),
                ("starts_each", models.PositiveSmallIntegerField()),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("gathering", "Gathering"),
                            ("picking", "Picking"),
                            ("done", "Done"),
                        ],
                        default="gathering",
                        max_length=9,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Stable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=30)),
                (
                    "order",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Its place in the first round."
                    ),
                ),
                (
                    "ever_run_by",
                    models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL),
                ),
                (
                    "manager",
                    models.ForeignKey(
                        help_text="None: autopilot.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="stables",
                        to="roster.membership",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stables",
                        to="seasons.season",
                    ),
                ),
            ],
            options={
                "ordering": ["order", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Signing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "eater",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="signings",
                        to="roster.eater",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="signings",
                        to="seasons.season",
                    ),
                ),
                (
                    "stable",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="signings",
                        to="stables.stable",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="SealedEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "eater",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="roster.eater",
                    ),
                ),
                (
                    "fixture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="seasons.fixture",
                    ),
                ),
                (
                    "stable",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sealed",
                        to="stables.stable",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="stable",
            constraint=models.UniqueConstraint(
                models.F("season"),
                django.db.models.functions.text.Lower("name"),
                name="one_stable_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="stable",
            constraint=models.UniqueConstraint(
                models.F("season"), models.F("manager"), name="one_stable_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="signing",
            constraint=models.UniqueConstraint(
                models.F("season"), models.F("eater"), name="one_stable_per_eater"
            ),
        ),
        migrations.AddConstraint(
            model_name="signing",
            constraint=models.UniqueConstraint(
                models.F("season"), models.F("number"), name="one_eater_per_pick"
            ),
        ),
        migrations.AddConstraint(
            model_name="sealedentry",
            constraint=models.UniqueConstraint(
                models.F("stable"), models.F("fixture"), name="one_entry_per_contest"
            ),
        ),
    ]
