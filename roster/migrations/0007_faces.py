from django.apps.registry import Apps
from django.db import migrations

from roster.faces.choosing import face_for
from roster.faces.field import FaceField


def give_faces(apps: Apps, _schema_editor: object) -> None:
    model = apps.get_model("roster", "Eater")
    eaters = list(model.objects.only("name"))
    for eater in eaters:
        eater.face = face_for(eater.name)
    model.objects.bulk_update(eaters, ["face"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("roster", "0006_spoilers")]

    operations = [
        migrations.AddField(
            "eater",
            "face",
            FaceField(blank=True, help_text="Its parts, as `Face` writes them.", max_length=80),
        ),
        migrations.RunPython(give_faces, migrations.RunPython.noop),
    ]
