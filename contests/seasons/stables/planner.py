"""A stable's eaters against the calendar. Only its manager's copy has anything secret in it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from contests.models import Entry, Stage
from contests.seasons.models import Fixture
from contests.seasons.stables.condition import latest_news
from contests.seasons.stables.entries import full_plan, starts_left
from contests.seasons.stables.models import ConditionNews, Stable
from contests.seasons.stables.outlook import Outlook
from roster.eaters.forecasts import Rated
from roster.models import Eater

Plan: TypeAlias = Mapping[int, int]
"""An eater for each fixture, by their ids."""


@dataclass(frozen=True)
class Member:
    eater: Eater
    starts_left: int
    condition: ConditionNews | None


@dataclass(frozen=True)
class Option:
    eater: Eater
    rated: Rated | None
    chosen: bool
    entry: Entry | None


@dataclass(frozen=True)
class PlannerRow:
    fixture: Fixture
    is_open: bool
    options: list[Option]
    gone: list[Entry]
    """Seats that were filled by an eater who has since left the stable."""
    saved: int | None
    undecided: bool
    """Left to autopilot. A row whose entry has lapsed is not, and shows no choice at all."""


class Planner:
    def __init__(self, stable: Stable) -> None:
        self.stable, season = stable, stable.season
        news = {each.eater_id: each for each in latest_news(season)}
        self._outlook = Outlook(season, {pk: each.grades for pk, each in news.items()})
        self._starts = starts_left(self._outlook, stable, season.draft.starts_each)
        self.members = [
            Member(holding.eater, self._starts.get(holding.eater_id, 0), news.get(holding.eater_id))
            for holding in stable.holdings.select_related("eater")
        ]

    def suggestion(self, chosen: Plan) -> dict[int, int]:
        """These entries, and the best for the other contests if everyone's condition holds."""
        return full_plan(self._outlook, self._starts, chosen)

    def rows(self, chosen: Plan | None, saved: Plan | None) -> list[PlannerRow]:
        """The plan to show, and the stored one. Both are None for anyone but the manager."""
        seats: dict[int, dict[int, Entry]] = defaultdict(dict)
        for entry in Entry.objects.filter(for_stable__stable=self.stable):
            seats[entry.contest_id][entry.eater_id] = entry
        fixtures = self.stable.season.fixtures.regular().in_order()
        return [
            self._row(each, seats[each.pk], chosen, (saved or {}).get(each.pk)) for each in fixtures
        ]

    def gist(self, rows: list[PlannerRow]) -> list[object]:
        """What a manager chooses by, without the choices, to tell when an open page is outdated."""
        return [
            [(each.eater.pk, each.starts_left) for each in self.members],
            [(row.fixture.pk, row.fixture.contest.stage) for row in rows],
            [each.rated and each.rated.worth for row in rows for each in row.options],
        ]

    def _row(
        self, fixture: Fixture, seats: dict[int, Entry], chosen: Plan | None, saved: int | None
    ) -> PlannerRow:
        forecaster, is_ahead = self._outlook.forecaster, fixture.contest.stage == Stage.SCHEDULED
        food = forecaster.box.foods[fixture.contest.food_id]
        options = [
            Option(
                eater,
                forecaster.rated(eater, food) if is_ahead and not eater.retired else None,
                chosen=(chosen or {}).get(fixture.pk) == eater.pk,
                entry=seats.pop(eater.pk, None),
            )
            for eater in (member.eater for member in self.members)
        ]
        is_open = chosen is not None and is_ahead
        undecided = fixture.pk not in (chosen or {})
        return PlannerRow(fixture, is_open, options, list(seats.values()), saved, undecided)
