"""Find the eaters who were dropped from a season in its history, which was all that knew.

Also forget the stored notes about missed starts: those are now worked out from the times.
"""

from django.db import migrations

DROPPED = """
INSERT INTO seasons_season_dropped (season_id, eater_id)
SELECT DISTINCT s.id, e.id
FROM seasons_season s
JOIN charts_change c ON c.kind = 'season' AND c.subject_id = s.id
CROSS JOIN jsonb_array_elements(c.edits) edit
JOIN roster_eater e ON e.league_id = s.league_id AND edit ->> 0 = 'Eater ' || e.name
WHERE NOT EXISTS (SELECT FROM seasons_season_eaters WHERE season_id = s.id AND eater_id = e.id)
"""
MISSED = "UPDATE seasons_fixture SET trouble = '' WHERE starts_with(trouble, 'Its time ')"


class Migration(migrations.Migration):
    dependencies = [("seasons", "0002_absences"), ("charts", "0002_initial")]

    operations = [migrations.RunSQL([DROPPED, MISSED], migrations.RunSQL.noop)]
