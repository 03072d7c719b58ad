"""Eaters as a manager weighs them up: condition, starts left, and the next few contests."""

from collections.abc import Iterable
from dataclasses import dataclass

from contests.seasons.models import Season
from contests.seasons.stables.condition import conditions
from contests.seasons.stables.market.window import Window
from contests.seasons.stables.outlook import Outlook
from roster.eaters.forecasts import Rated
from roster.models import Eater

CONTESTS_SHOWN = 3


@dataclass(frozen=True)
class Prospect:
    eater: Eater
    condition: int
    starts_left: int
    ratings: list[Rated | None]
    """For each of the contests shown."""

    @property
    def grades(self) -> int:
        return abs(self.condition)


class Scout:
    def __init__(self, season: Season, window: Window) -> None:
        self.outlook = Outlook(season, conditions(season))
        self.starts_each = season.draft.starts_each
        foods = self.outlook.forecaster.box.foods
        self.contests = [(each, foods[each.food_id]) for each in window.ahead[:CONTESTS_SHOWN]]

    def free(self) -> list[Prospect]:
        """The best for the next contest come first, and then the best for the one after."""

        def promise(prospect: Prospect) -> tuple[int, ...]:
            totals = (rated.expected.total if rated else 0 for rated in prospect.ratings)
            return prospect.starts_left > 0, *totals

        eaters = (self.outlook.eaters[pk] for pk in self.outlook.undrafted())
        return sorted(self._prospects(eaters), key=promise, reverse=True)

    def stable(self, pk: int, *, with_retired: bool = False) -> list[Prospect]:
        held, active = self.outlook.owned_by(pk), self.outlook.eaters
        retired = set(held) - active.keys() if with_retired else set()
        eaters = [active[each] for each in held if each in active]
        return self._prospects([*Eater.objects.filter(pk__in=retired), *eaters])

    def prospect(self, eater: Eater) -> Prospect:
        forecaster = self.outlook.forecaster
        return Prospect(
            eater,
            0 if eater.retired else forecaster.shifts.get(eater.pk, 0),
            max(self.starts_each - self.outlook.starts_used[eater.pk], 0),
            [None if eater.retired else forecaster.rated(eater, food) for _, food in self.contests],
        )

    def _prospects(self, eaters: Iterable[Eater]) -> list[Prospect]:
        return [self.prospect(eater) for eater in eaters]
