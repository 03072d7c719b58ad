"""Finding eaters: by words, by food, and a page at a time."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.http import QueryDict

from charts.contents import Dish
from roster.cards import CardReader
from roster.models import Eater, League


@dataclass(frozen=True)
class Found:
    page: Page[int]
    eaters: list[Eater]
    dish: Dish | None


def find_eaters(league: League, reader: CardReader, query: QueryDict, per_page: int) -> Found:
    """Choosing a food keeps those who are rated for it, best first."""
    eaters = league.eaters.matching(query.get("q", ""))
    eaters = eaters.filter(retired=query.get("show") == "retired")
    dish = next((d for d in reader.box.menu if d.key == query.get("food")), None)
    if dish:
        ids = list(reader.ranked(eaters, dish))
    else:
        ids = list(eaters.order_by("key").values_list("pk", flat=True))
    page = Paginator(ids, per_page).get_page(query.get("page"))
    by_id = Eater.objects.in_bulk(page.object_list)
    return Found(page, [by_id[pk] for pk in page if pk in by_id], dish)
