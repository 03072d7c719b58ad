from django.db import migrations, models

PHASES = [("gathering", "Gathering"), ("signing", "Signing"), ("done", "Done")]


class Migration(migrations.Migration):
    dependencies = [("stables", "0001_initial"), ("contests", "0005_plain_names")]

    operations = [
        migrations.AlterModelTable("sealedentry", "stables_sealedentry"),
        migrations.RenameModel("SealedEntry", "SecretEntry"),
        migrations.AlterField(
            "secretentry",
            "stable",
            models.ForeignKey("stables.stable", models.CASCADE, related_name="secret_entries"),
        ),
        migrations.AlterField(
            "draft", "phase", models.CharField(choices=PHASES, default="gathering", max_length=9)
        ),
        migrations.CreateModel(
            "StableSeat",
            [
                (
                    "entry",
                    models.OneToOneField(
                        "contests.entry",
                        models.CASCADE,
                        primary_key=True,
                        related_name="for_stable",
                        serialize=False,
                    ),
                ),
                (
                    "stable",
                    models.ForeignKey("stables.stable", models.CASCADE, related_name="seats"),
                ),
            ],
        ),
    ]
