"""Give the seats that are already stored their stables' colours."""

from django.db import migrations

SHIRTS = """
UPDATE contests_entry entry SET colour = lasting.colour
FROM stables_stableseat seat
JOIN stables_stable stable ON stable.id = seat.stable_id
JOIN stables_leaguestable lasting ON lasting.id = stable.league_stable_id
WHERE seat.entry_id = entry.id
"""


class Migration(migrations.Migration):
    dependencies = [("contests", "0009_faces_and_pictures"), ("stables", "0009_stored_drafts")]

    operations = [migrations.RunSQL(SHIRTS, migrations.RunSQL.noop)]
