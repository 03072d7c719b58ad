"""Offers that end unanswered, inside the write that overtook them."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils import timezone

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
