"""What a practice contest is made from: the starter box, or a league's own cards and charts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from charts.contents import LoadedFood
from charts.pictures import picture_for
from charts.pieces.event_charts import EventCharts
from contests.engine.setup import HouseRules
from roster.eaters.forecasts import Forecaster
from roster.faces.choosing import face_for
from roster.models import Eater, League


@dataclass(frozen=True)
class Kit:
    league: League
    """Not saved, for the starter box."""
    edition: str
    """Changes with any chart."""
    menu: Sequence[LoadedFood]
    events: EventCharts
    ranked: Callable[[LoadedFood], list[int]]
    """The ids of those who can eat a food, best first."""
    eaters: Callable[[list[int]], dict[int, Eater]]

    @property
    def rules(self) -> HouseRules:
        return HouseRules(self.league.single_grade_up, self.league.eat_off)


def league_kit(league: League) -> Kit:
    forecaster = Forecaster(league)
    return Kit(
        league=league,
        edition=str(league.box.edition),
        menu=forecaster.box.menu,
        events=forecaster.box.events,
        ranked=lambda food: list(forecaster.ranked(league.eaters.active(), food)),
        eaters=league.eaters.in_bulk,
    )


@cache
def starter_kit() -> Kit:
    from charts.starter import box  # noqa: PLC0415 - see `charts.stock`

    menu = [
        LoadedFood(
            id=number,
            chart=food.chart,
            push_name=food.push,
            push=box.PUSH_CHARTS[food.push],
            deck=box.DECK,
            record=food.record,
            retired=False,
            picture=picture_for(food.chart.name),
        )
        for number, food in enumerate(box.FOODS, 1)
    ]
    keys = {food.name: food.key for food in menu}
    eaters = {
        number: Eater(pk=number, face=face_for(card.name)).assign(card.values(keys))
        for number, card in enumerate(box.EATERS, 1)
    }

    def ranked(food: LoadedFood) -> list[int]:
        forecast = food.forecast()
        totals = {pk: forecast[r].total for pk, each in eaters.items() if (r := each.rating(food))}
        return sorted(totals, key=totals.__getitem__, reverse=True)

    return Kit(League(), "starter", menu, box.EVENTS, ranked, lambda _ids: eaters)
