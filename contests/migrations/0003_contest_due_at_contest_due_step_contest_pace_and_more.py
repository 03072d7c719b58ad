from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("charts", "0002_initial"),
        ("contests", "0002_initial"),
        ("roster", "0002_people"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="contest",
            name="due_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="contest",
            name="due_step",
            field=models.CharField(blank=True, max_length=6),
        ),
        migrations.AddField(
            model_name="contest",
            name="pace",
            field=models.CharField(
                blank=True,
                choices=[
                    ("leisurely", "Leisurely: card by card, about ten minutes a contest"),
                    ("lively", "Lively: turn by turn, about six minutes"),
                    ("quick", "Quick: about two minutes"),
                ],
                max_length=9,
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="starts_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["due_at"],
                name="contests_due",
            ),
        ),
    ]
