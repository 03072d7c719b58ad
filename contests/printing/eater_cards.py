"""Eater cards to cut out. Ratings that do not fit one card carry on to the next."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from charts.contents import LoadedFood
from contests.models import Contest, Entry
from contests.printing.paper import EATER_CARDS_TO_A_SHEET, RATINGS_TO_A_CARD, batches, type_size
from roster.models import Eater


@dataclass(frozen=True, slots=True)
class EaterCard:
    name: str
    name_size: str
    face: str
    hometown: str
    hometown_size: str
    ratings: SafeString
    part: str
    """Such as "2 of 3", for an eater with several cards."""


def of_eaters(eaters: Iterable[Eater], menu: list[LoadedFood]) -> list[Sequence[EaterCard]]:
    cards = [card for e in eaters for card in _cards(e, _ratings(e, menu))]
    return batches(cards, EATER_CARDS_TO_A_SHEET)


def of_field(contest: Contest, menu: list[LoadedFood]) -> list[Sequence[EaterCard]]:
    """A field's cards in seat order, with the contest's food first and as it was at the lock."""
    others = [food for food in menu if food.id != contest.food_id]
    cards: list[EaterCard] = []
    for entry in contest.entries.select_related("eater").order_by("seat"):
        who = entry if contest.is_locked or contest.is_typed else entry.eater
        rating = entry.rating or entry.eater.ratings.get(str(contest.food_id), "–")
        first_row = _row(contest.food_name, rating, "served")
        cards += _cards(who, [first_row, *_ratings(entry.eater, others)])
    return batches(cards, EATER_CARDS_TO_A_SHEET)


def _cards(who: Eater | Entry, rows: list[SafeString]) -> Iterator[EaterCard]:
    parts = batches(rows, RATINGS_TO_A_CARD) or [[]]
    for number, ratings in enumerate(parts, 1):
        part = f"{number} of {len(parts)}" if len(parts) > 1 else ""
        yield EaterCard(
            who.name,
            type_size(who.name, 17),
            who.face,
            who.hometown,
            type_size(who.hometown, 22),
            mark_safe("".join(ratings)),
            part,
        )


def _ratings(eater: Eater, menu: list[LoadedFood]) -> list[SafeString]:
    return [_row(food.name, rating) for food in menu if (rating := eater.ratings.get(food.key))]


# A page has some 1,500 of these, and most are repeats.
@lru_cache(maxsize=8192)
def _row(food: str, rating: str, mark: str = "") -> SafeString:
    html = '<li class="{}"><span class="{}">{}</span><b>{}</b></li>'
    return format_html(html, mark, type_size(food, 22), food, rating)
