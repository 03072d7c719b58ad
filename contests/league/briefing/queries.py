"""The briefing's queries. They are SQL because the ORM takes longer to build them than Postgres
takes to answer, and a simulation runs them for every contest."""

from typing import Any

from django.db import connection

CONTESTS = """
SELECT c.id, c.name, c.stage, c.ended_at, f.season_id, f.is_final, f.is_major, f.series
FROM contests_contest c LEFT JOIN seasons_fixture f ON f.contest_id = c.id
WHERE c.id <> %(contest)s AND c.stage <> 'void' AND c.id = ANY(ARRAY(
    (SELECT id FROM contests_contest
     WHERE league_id = %(league)s AND stage = 'finished' AND reenacts_id IS NULL
     ORDER BY ended_at DESC, id DESC LIMIT %(latest)s)
    UNION ALL SELECT id FROM contests_contest
    WHERE league_id = %(league)s AND stage = 'running' AND reenacts_id IS NULL
    UNION ALL SELECT contest_id FROM seasons_fixture WHERE season_id = %(season)s))
"""

SEATS = """
SELECT e.contest_id, e.eater_id, e.place, e.name,
    (SELECT stable_id FROM stables_stableseat WHERE entry_id = e.id)
FROM contests_entry e
WHERE e.contest_id = ANY(%(contests)s)
    AND (e.eater_id = ANY(%(eaters)s) OR e.contest_id = ANY(%(whole)s))
"""

# A void contest's totals count here, so that nobody is wrongly called new or winless.
CAREERS = """
SELECT r.id, r.bio, r.retired, past.played, past.best, (
    SELECT s.name FROM seasons_champion c JOIN seasons_season s ON s.id = c.season_id
    WHERE c.eater_id = r.id AND s.id <> ALL(%(hidden)s::bigint[])
    ORDER BY s.closed_at DESC LIMIT 1)
FROM roster_eater r, LATERAL (
    SELECT count(total) AS played, min(place) AS best
    FROM contests_entry WHERE eater_id = r.id) past
WHERE r.id = ANY(%(eaters)s)
"""

STABLES = """
SELECT s.id, s.name,
    (SELECT u.username FROM roster_membership m JOIN roster_user u ON u.id = m.user_id
     WHERE m.id = s.manager_id),
    (SELECT starts_each FROM stables_draft WHERE season_id = s.season_id),
    EXISTS (SELECT FROM stables_claim WHERE stable_id = s.id AND status = 'won'),
    EXISTS (SELECT FROM stables_trade WHERE receiver_id = s.id AND status = 'accepted')
FROM stables_stable s WHERE s.season_id = %(season)s
"""

CALENDAR = """
SELECT f.season_id, c.food_id, c.chart_set_id IS NOT NULL
FROM seasons_fixture f JOIN contests_contest c ON c.id = f.contest_id
WHERE f.season_id = (SELECT season_id FROM seasons_fixture WHERE contest_id = %(contest)s)
"""


def rows(query: str, **values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())
