"""Finding eaters: by words, by food, in some order, and a page at a time."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.http import QueryDict

from charts.contents import LoadedFood
from roster.eaters.forecasts import Forecaster
from roster.models import Eater, League


@dataclass(frozen=True)
class Found:
    page: Page[int]
    eaters: list[Eater]
    food: LoadedFood | None
    sort: str


def find_eaters(league: League, forecaster: Forecaster, query: QueryDict, per_page: int) -> Found:
    """`food` keeps those rated for it. `sort` is `name` or a food, and a minus reverses it."""
    foods = {food.key: food for food in forecaster.box.menu}
    eaters = league.eaters.matching(query.get("q", ""))
    eaters = eaters.filter(retired=query.get("show") == "retired")
    if food := foods.get(query.get("food", "")):
        eaters = eaters.rated_for(food)
    sort = query.get("sort") or (food.key if food else "name")
    ids = list(eaters.order_by("key").values_list("pk", flat=True))
    way = -1 if sort.startswith("-") else 1
    if by := foods.get(sort.removeprefix("-")):
        ranked = forecaster.ranked(eaters, by)
        ids = list(ranked)[::way] + [pk for pk in ids if pk not in ranked]
    else:
        ids = ids[::way]
    page = Paginator(ids, per_page).get_page(query.get("page"))
    by_id = Eater.objects.in_bulk(page.object_list)
    return Found(page, [by_id[pk] for pk in page if pk in by_id], food, sort)
