from django.db import migrations, models

FACES = """
UPDATE contests_entry seat SET face = eater.face
FROM roster_eater eater WHERE eater.id = seat.eater_id AND seat.name <> ''
"""
PICTURES = """
UPDATE contests_contest contest SET picture = food.picture
FROM charts_food food WHERE food.id = contest.food_id
"""


class Migration(migrations.Migration):
    dependencies = [
        ("charts", "0003_pictures"),
        ("contests", "0008_real_cards"),
        ("roster", "0007_faces"),
    ]

    operations = [
        migrations.AddField(
            "contest", "picture", models.CharField(default="covered-dish", max_length=20)
        ),
        migrations.AddField(
            "entry", "face", models.CharField(blank=True, default="", max_length=80)
        ),
        migrations.AddField(
            "entry",
            "colour",
            models.PositiveSmallIntegerField(help_text="The stable’s, for the shirt.", null=True),
        ),
        migrations.RunSQL([FACES, PICTURES], migrations.RunSQL.noop),
    ]
