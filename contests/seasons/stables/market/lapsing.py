"""Offers that end unanswered, inside the write that overtook them."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils import timezone

from charts.models import Box
from contests.seasons.models import Season
from contests.seasons.stables.models import Trade
from roster.models import Eater


def open_offers(season: Season) -> QuerySet[Trade]:
    return season.trades.filter(status=Trade.Status.OFFERED)


def lapse(offers: QuerySet[Trade], reason: str) -> None:
    offers.update(status=Trade.Status.LAPSED, reason=reason, at=timezone.now())


def lapse_offers_for(season: Season, moved: Iterable[Eater]) -> None:
    for eater in moved:
        offers = open_offers(season).filter(Q(gives=eater) | Q(gets=eater))
        lapse(offers, f"{eater.name} has moved since the offer was made.")


def lapse_offers_for_retired(box: Box) -> None:
    offers = Trade.objects.filter(season__league__box=box, status=Trade.Status.OFFERED)
    for side in "gives", "gets":
        retired = offers.filter(**{f"{side}__retired": True})
        for pk, name in retired.values_list("pk", f"{side}__name"):
            lapse(offers.filter(pk=pk), f"{name} has retired.")
