"""Each eater's condition in a season with stables. It is public, and a lock freezes it."""

import tomllib
from functools import cache
from importlib.resources import files
from itertools import cycle

from django.db.models import QuerySet

from charts.queries import compiled
from contests.luck import LUCK
from contests.seasons.models import Fixture, Season
from contests.seasons.stables.drift import FURTHEST, drifted
from contests.seasons.stables.models import ConditionNews


def conditions(season: Season) -> dict[int, int]:
    """The grades by which each eater is now better or worse than their card, by id."""
    return {eater: grades for eater, grades, _ in _latest_lines(season.pk) if grades}


def latest_news(season: Season | int) -> QuerySet[ConditionNews]:
    """The last line about each eater. There is none in a season that plays without condition."""
    news = ConditionNews.objects.filter(season=season, season__draft__has_condition=True)
    return news.order_by("eater", "-pk").distinct("eater")


@compiled
def _latest_lines(season: int) -> QuerySet[ConditionNews, tuple[int, int, str]]:
    return latest_news(season).values_list("eater", "grades", "line")


def drift_after(fixture: Fixture) -> None:
    """Move the season's eaters on from a contest that has just finished, inside that write."""
    season = fixture.season
    if not season.draft.has_condition or not season.fixtures.unplayed().exists():
        return
    latest = _latest_lines(season.pk)
    now, in_use = {pk: grades for pk, grades, _ in latest}, {line for _, _, line in latest}
    lines = {
        kind: cycle(sorted(LUCK.sample(each, len(each)), key=in_use.__contains__))
        for kind, each in _script().items()
    }
    news = []
    for pk in season.eaters.active().order_by("key").values_list("pk", flat=True):
        was = now.get(pk, 0)
        if (grades := drifted(was, LUCK)) != was:
            line = next(lines[_kind(was, grades)])
            news.append(
                ConditionNews(season=season, after=fixture, eater_id=pk, grades=grades, line=line)
            )
    ConditionNews.objects.bulk_create(news)


def _kind(was: int, now: int) -> str:
    if now > was:
        return "recovering" if now <= 0 else "flying" if now == FURTHEST else "sharp"
    return "cooling" if now >= 0 else "ailing" if now == -FURTHEST else "off"


@cache
def _script() -> dict[str, list[str]]:
    return tomllib.loads(files(__package__).joinpath("condition.toml").read_text("utf-8"))
