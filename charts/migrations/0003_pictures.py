from django.apps.registry import Apps
from django.db import migrations, models

from charts.pictures import picture_for


def give_pictures(apps: Apps, _schema_editor: object) -> None:
    foods = apps.get_model("charts", "Food").objects
    for name in set(foods.values_list("name", flat=True)):
        foods.filter(name=name).update(picture=picture_for(name))


class Migration(migrations.Migration):
    dependencies = [("charts", "0002_initial")]

    operations = [
        migrations.AddField(
            "food", "picture", models.CharField(default="covered-dish", max_length=20)
        ),
        migrations.RunPython(give_pictures, migrations.RunPython.noop),
    ]
