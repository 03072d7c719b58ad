from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("contests", "0011_reenactments")]

    operations = [
        migrations.AddField(
            model_name="contest",
            name="briefing",
            field=models.JSONField(
                db_default={},
                default=dict,
                help_text="What the announcer knows. See `contests.briefings`.",
            ),
        )
    ]
