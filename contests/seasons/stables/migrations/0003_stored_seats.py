"""Record each seat's stable. The name on a seat finds it, since the draft fixes the names."""

from django.db import migrations

SEATS = """
INSERT INTO stables_stableseat (entry_id, stable_id)
SELECT e.id, s.id
FROM contests_entry e
JOIN seasons_fixture f ON f.contest_id = e.contest_id
JOIN stables_stable s ON s.season_id = f.season_id AND s.name = e.stable
"""
PHASE = "UPDATE stables_draft SET phase = 'signing' WHERE phase = 'picking'"


class Migration(migrations.Migration):
    dependencies = [("stables", "0002_stable_seats")]

    operations = [migrations.RunSQL([SEATS, PHASE], migrations.RunSQL.noop)]
