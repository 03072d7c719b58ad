from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0009_faces_and_pictures"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="manager_here_until",
            field=models.DateTimeField(help_text="Kept by `contests.presence`.", null=True),
        ),
    ]
