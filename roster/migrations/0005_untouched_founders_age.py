from django.apps.registry import Apps
from django.db import migrations

from charts.starter.tables import read_table


def unpin_founders(apps: Apps, _schema_editor: object) -> None:
    """Only starter eaters whom nobody has changed will age, if a host turns the off-season on.

    The ratings are compared too, since a league made from a file has no history of its editing.
    """
    founders = {}
    for row in read_table("eaters"):
        name, hometown, bio, _age, *ratings = row.values()
        founders[name] = (hometown, bio, sorted(filter(None, ratings)))
    eaters = apps.get_model("roster", "Eater").objects
    changes = apps.get_model("charts", "Change").objects.filter(kind="eater")
    touched = set(changes.values_list("subject_id", flat=True))
    untouched = [
        eater.pk
        for eater in eaters.filter(name__in=founders).iterator()
        if eater.pk not in touched
        and founders[eater.name] == (eater.hometown, eater.bio, sorted(eater.ratings.values()))
    ]
    eaters.filter(pk__in=untouched).update(pinned=False)


class Migration(migrations.Migration):
    dependencies = [("charts", "0002_initial"), ("roster", "0004_ages")]

    operations = [migrations.RunPython(unpin_founders, migrations.RunPython.noop)]
