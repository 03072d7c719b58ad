import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0005_plain_names"),
        ("seasons", "0005_majors_awards_and_off_seasons"),
    ]

    operations = [
        migrations.AddField(
            model_name="award",
            name="contest",
            field=models.ForeignKey(
                help_text="Where an upset happened.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="contests.contest",
            ),
        ),
        migrations.AddField(
            model_name="award",
            name="since",
            field=models.ForeignKey(
                help_text="The season against which an improvement was measured.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="seasons.season",
            ),
        ),
    ]
