import django.contrib.postgres.fields
import django.db.models.deletion
import django.utils.timezone
import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("charts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ChartSet",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("data", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Contest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("date", models.DateField()),
                ("starts_at", models.DateTimeField(null=True)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("scheduled", "Coming up"),
                            ("locked", "Ready"),
                            ("running", "Live"),
                            ("finished", "Finished"),
                            ("void", "Void"),
                        ],
                        default="scheduled",
                        max_length=9,
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=0)),
                ("draw_count", models.PositiveIntegerField(default=0)),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(null=True)),
                ("void_reason", models.CharField(blank=True, max_length=200)),
                (
                    "form_key",
                    models.UUIDField(
                        help_text="Sending one form twice makes one contest.", null=True
                    ),
                ),
                (
                    "pace",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("leisurely", "Leisurely: card by card, about ten minutes a contest"),
                            ("lively", "Lively: turn by turn, about six minutes"),
                            ("quick", "Quick: about two minutes"),
                        ],
                        max_length=9,
                    ),
                ),
                ("due_at", models.DateTimeField(null=True)),
                ("due_step", models.CharField(blank=True, max_length=6)),
                ("food_name", models.CharField(max_length=40)),
                ("unit", models.CharField(max_length=20)),
                ("minutes", models.PositiveSmallIntegerField()),
                ("single_grade_up", models.PositiveSmallIntegerField(default=2)),
                ("eat_off", models.BooleanField(default=False)),
                (
                    "crowns",
                    models.CharField(
                        blank=True, help_text="What its winner is champion of.", max_length=60
                    ),
                ),
                ("record_to_beat", models.BigIntegerField(null=True)),
                ("seal", models.CharField(blank=True, max_length=64)),
                ("secret_seed", models.BinaryField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Draw",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("minute", models.PositiveSmallIntegerField()),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("mod", "mod"),
                            ("eat", "eat"),
                            ("event card", "event card"),
                            ("event", "event"),
                            ("push", "push"),
                            ("hundredths", "hundredths"),
                            ("burned", "burned"),
                        ],
                        max_length=10,
                    ),
                ),
                ("card", models.PositiveSmallIntegerField()),
                ("meaning", models.TextField()),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=60)),
                ("hometown", models.CharField(blank=True, max_length=60)),
                ("rating", models.CharField(blank=True, max_length=3)),
                ("best_to_beat", models.BigIntegerField(null=True)),
                ("stable", models.CharField(blank=True, max_length=30)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("total", models.BigIntegerField(null=True)),
                (
                    "status",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("finished", "finished"),
                            ("withdrew", "withdrew"),
                            ("disqualified", "disqualified"),
                        ],
                        max_length=12,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Odds",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("drawn", models.PositiveIntegerField(help_text="How many cards had been drawn.")),
                (
                    "chances",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.FloatField(), size=None
                    ),
                ),
            ],
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="chartset",
            trigger=pgtrigger.compiler.Trigger(
                name="frozen",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update rows from % table', TG_TABLE_NAME;",
                    hash="9bead3da2a754b9e0af4fc5239ee8720116cf59c",
                    operation="UPDATE",
                    pgid="pgtrigger_frozen_5bc81",
                    table="contests_chartset",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="chart_set",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, to="contests.chartset"
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="food",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="contests",
                to="charts.food",
            ),
        ),
    ]
