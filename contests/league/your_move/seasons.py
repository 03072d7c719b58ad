"""The seasons under way in one person's leagues, read in three queries."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from charts.queries import compiled
from contests.league.your_move.reminder import Deadline
from contests.models import Stage
from contests.seasons.models import Fixture, Season
from contests.seasons.stables.market.window import Window
from contests.seasons.stables.models import Draft, Stable
from roster.models import League, User

BETWEEN_VISITS = timedelta(weeks=1)
"""How far ahead to warn, so that someone who looks in once a week misses nothing."""


class Date(NamedTuple):
    """A contest on a calendar. A model for each would take longer than all the reminders."""

    stage: str
    pk: int
    name: str
    food_id: int
    is_final: bool
    starts_at: datetime | None
    entries_close_at: datetime | None
    due_at: datetime | None
    start_error: str
    started_at: datetime | None

    @property
    def may_be_missed(self) -> bool:
        return not (self.started_at or self.due_at or self.start())

    def closing(self, label: str) -> Deadline | None:
        """When it locks by itself, or else its start, by which a host will have locked it."""
        return _ahead(label, self.entries_close_at and self.due_at) or self.start()

    def start(self) -> Deadline | None:
        return _ahead("Starts", self.starts_at)


def _ahead(label: str, at: datetime | None) -> Deadline | None:
    return Deadline(label, at) if at and at > timezone.now() else None


@dataclass
class SeasonForUser:
    season: Season
    calendar: list[Date] = field(default_factory=list)
    stables: list[Stable] = field(default_factory=list)
    mine: Stable | None = None

    @property
    def league(self) -> League:
        return self.season.league

    @property
    def is_drafted(self) -> bool:
        return self.season.has_stables and self.season.draft.phase == Draft.Phase.DONE

    @cached_property
    def open_dates(self) -> list[Date]:
        """The contests that stables can still enter."""
        return [d for d in self.calendar if d.stage == Stage.SCHEDULED and not d.is_final]

    @cached_property
    def window(self) -> Window:
        return Window(self.season, [date[:4] for date in self.calendar if not date.is_final])

    def is_news(self, at: datetime, despite: int | None = None) -> bool:
        """News is told until a later contest starts, other than the one given."""
        return not any(
            d.started_at and d.started_at > at and d.pk != despite for d in self.calendar
        )

    def url(self, name: str, anchor: str = "") -> str:
        return reverse(name, args=[self.league.slug, self.season.pk]) + anchor


def seasons_of(request: HttpRequest) -> list[SeasonForUser]:
    """Read once for a request, since a league's home has other uses for them."""
    if "seasons" not in vars(request):
        user = request.user
        vars(request)["seasons"] = _read(user) if isinstance(user, User) and user.roles else []
    seasons: list[SeasonForUser] = vars(request)["seasons"]
    return seasons


def _read(user: User) -> list[SeasonForUser]:
    seasons = {season.pk: SeasonForUser(season) for season in _under_way(user.roles)}
    for pk, *date in _dates(seasons):
        seasons[pk].calendar.append(Date._make(date))
    with_stables = [pk for pk, each in seasons.items() if each.season.has_stables]
    for stable in _stables(with_stables):
        each = seasons[stable.season_id]
        stable.season = each.season
        each.stables.append(stable)
        if stable.manager and stable.manager.user_id == user.pk:
            each.mine = stable
    return list(seasons.values())


@compiled
def _under_way(leagues: Collection[int]) -> QuerySet[Season]:
    under_way = Season.objects.filter(league__in=leagues, league__archived=False, closed_at=None)
    return under_way.select_related("league", "draft").order_by("pk")


@compiled
def _dates(seasons: Collection[int]) -> QuerySet[Fixture, tuple[Any, ...]]:
    return (
        Fixture.objects.filter(season__in=seasons)
        .order_by("is_final", "contest__starts_at", "pk")
        .values_list(
            *("season", "contest__stage", "pk", "contest__name", "contest__food", "is_final"),
            *("contest__starts_at", "entries_close_at", "due_at", "start_error"),
            "contest__started_at",
        )
    )


@compiled
def _stables(seasons: Collection[int]) -> QuerySet[Stable]:
    return Stable.objects.filter(season__in=seasons).select_related("manager")


def by_stable(playing: list[SeasonForUser]) -> dict[int, SeasonForUser]:
    return {each.mine.pk: each for each in playing if each.mine}
