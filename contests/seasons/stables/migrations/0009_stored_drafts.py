"""A draft that is under way notes whose turn it is."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations


def note_turns(apps: Apps, _schema_editor: object) -> None:
    drafts: Any = apps.get_model("stables", "Draft").objects
    for draft in drafts.filter(phase="signing"):
        stables = list(draft.season.stables.order_by("order", "pk"))
        order = [
            stable
            for n in range(draft.eaters_each)
            for stable in stables[:: -1 if n % 2 else 1]
            if draft.eaters_each - stable.kept > n
        ]
        draft.turn = draft.season.signings.count()
        draft.up = next(iter(order[draft.turn - sum(stable.kept for stable in stables) :]), None)
        draft.save()


class Migration(migrations.Migration):
    dependencies = [("stables", "0008_draft_clock_and_queues")]
    operations = [migrations.RunPython(note_turns, migrations.RunPython.noop)]
