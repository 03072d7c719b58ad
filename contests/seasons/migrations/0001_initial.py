import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contests", "0001_initial"),
        ("roster", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "form_key",
                    models.UUIDField(
                        help_text="Sending one form twice makes one season.", null=True
                    ),
                ),
                ("points", models.JSONField(help_text="For first place, second, and so on.")),
                ("field_size", models.PositiveSmallIntegerField()),
                ("final_size", models.PositiveSmallIntegerField()),
                ("starts_itself", models.BooleanField()),
                ("has_stables", models.BooleanField(default=False)),
                ("eaters", models.ManyToManyField(related_name="seasons", to="roster.eater")),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="roster.league",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Fixture",
            fields=[
                (
                    "contest",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="contests.contest",
                    ),
                ),
                ("is_final", models.BooleanField(default=False)),
                ("hand_picked", models.BooleanField(default=False)),
                (
                    "due_at",
                    models.DateTimeField(
                        help_text="When it next locks or starts by itself.", null=True
                    ),
                ),
                (
                    "trouble",
                    models.TextField(blank=True, help_text="Why it could not lock by itself."),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fixtures",
                        to="seasons.season",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(
                models.F("league"), models.F("name"), name="one_season_name"
            ),
        ),
        migrations.AddIndex(
            model_name="fixture",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["due_at"],
                name="fixtures_due",
            ),
        ),
        migrations.AddConstraint(
            model_name="fixture",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_final", True)), fields=("season",), name="one_final"
            ),
        ),
    ]
