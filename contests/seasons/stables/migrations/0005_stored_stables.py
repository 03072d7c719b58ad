"""Join each manager's stables of past seasons into one that lasts, and say who holds each eater."""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations

COLOURS = 12
HOLDINGS = """
INSERT INTO stables_holding (season_id, stable_id, eater_id)
SELECT season_id, stable_id, eater_id FROM stables_signing ORDER BY id
"""
# Closing a season now stores more, and every season with nothing to play is closed after this.
REOPEN = "UPDATE seasons_season SET closed_at = NULL"


def join_stables(apps: Apps, _schema_editor: object) -> None:
    """Newest first, so that each takes its latest name. One with no manager goes by its name."""
    lasting: Any = apps.get_model("stables", "LeagueStable").objects
    stables: Any = apps.get_model("stables", "Stable").objects.select_related("season")
    newest_first = stables.order_by("-season", "pk")
    for stable in [*newest_first.exclude(manager=None), *newest_first.filter(manager=None)]:
        in_league = lasting.filter(league=stable.season.league_id)
        if stable.manager_id:
            same = in_league.filter(manager=stable.manager_id)
        else:
            same = in_league.filter(name__iexact=stable.name).exclude(seasons__season=stable.season)
        stable.league_stable = same.first() or lasting.create(
            league_id=stable.season.league_id,
            name=stable.name,
            manager_id=stable.manager_id,
            colour=in_league.count() % COLOURS,
        )
        stable.save()


class Migration(migrations.Migration):
    dependencies = [("stables", "0004_lasting_stables")]

    operations = [
        migrations.RunPython(join_stables, migrations.RunPython.noop),
        migrations.RunSQL([HOLDINGS, REOPEN], migrations.RunSQL.noop),
    ]
