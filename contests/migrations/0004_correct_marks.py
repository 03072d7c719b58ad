"""Marks used to be frozen at the lock, so some missed an earlier finish or kept a voided total."""

from django.db import migrations

CORRECT = """
WITH marks AS (
    SELECT e.id AS entry, c.id AS contest,
        max(e.total) FILTER (WHERE e.place IS NOT NULL) OVER (
            PARTITION BY c.food_id, c.unit, c.minutes, e.eater_id ORDER BY c.ended_at, c.id
            GROUPS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
        ) AS best,
        max(e.total) FILTER (WHERE e.place IS NOT NULL) OVER (
            PARTITION BY c.food_id, c.unit, c.minutes ORDER BY c.ended_at, c.id
            GROUPS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
        ) AS record
    FROM contests_entry e JOIN contests_contest c ON c.id = e.contest_id
    WHERE c.stage IN ('locked', 'running', 'finished')
), bests AS (
    UPDATE contests_entry SET best_to_beat = best FROM marks
    WHERE id = entry AND best_to_beat IS DISTINCT FROM best
)
UPDATE contests_contest SET record_to_beat = record FROM marks
WHERE id = contest AND record_to_beat IS DISTINCT FROM record
"""


class Migration(migrations.Migration):
    dependencies = [("contests", "0003_day_of_play")]

    operations = [migrations.RunSQL([CORRECT], migrations.RunSQL.noop)]
