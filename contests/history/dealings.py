"""The best signings and the trades of some seasons' stables."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import JSONObject

from charts.queries import compiled
from contests.history.finishes import Finish
from contests.models import Entry
from contests.seasons.models import Season
from contests.seasons.points import format_points, points_for, points_table
from contests.seasons.stables.models import Signing, Trade
from roster.models import Eater

BEST_SIGNINGS = 5
LATEST_TRADES = 10


class BestSigning(NamedTuple):
    eater: int
    name: str
    finish: Finish
    wins: int
    points: str


class Deal(NamedTuple):
    other: Finish
    got: list[dict[str, Any]]
    """Each eater's `pk` and `name`."""
    gave: list[dict[str, Any]]


def best_signings(own: list[Finish], edition: Hashable) -> list[BestSigning]:
    """The drafted eaters who earned their stable most in one season. Keepers are not drafted."""
    stables = {finish.pk: finish for finish in own}
    best = _best_earners(tuple(stables), edition)
    eaters = Eater.objects.filter(pk__in=[eater for *_, eater in best])
    names = dict(eaters.values_list("pk", "name"))
    return [
        BestSigning(eater, names[eater], stables[stable], wins, format_points(points))
        for points, wins, stable, eater in best
    ]


@lru_cache(maxsize=128)
def _best_earners(
    stables: tuple[int, ...], _edition: Hashable
) -> list[tuple[Fraction, int, int, int]]:
    """The points and wins of each, with the ids of the stable and the eater."""
    seasons = Season.objects.filter(stables__in=stables)
    rules = {row[0]: row[1:] for row in seasons.values_list("stables", "points", "final_scores")}
    drafted = Signing.objects.filter(
        stable=OuterRef("for_stable__stable"), eater=OuterRef("eater"), is_keeper=False
    )
    level = Entry.objects.filter(contest=OuterRef("contest"), place=OuterRef("place"))
    seats = Entry.objects.results().filter(for_stable__stable__in=stables, place__isnull=False)
    rows = seats.filter(Exists(drafted)).values_list(
        "for_stable__stable",
        "eater",
        "place",
        Subquery(level.values("contest").annotate(count=Count("*")).values("count")),
        "contest__fixture__is_major",
        "contest__fixture__is_final",
    )
    points: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    wins: Counter[tuple[int, int]] = Counter()
    for stable, eater, place, sharing, is_major, is_final in rows:
        table, final_scores = rules[stable]
        if final_scores or not is_final:
            worth = points_table(table, is_major=is_major)
            points[stable, eater] += points_for(worth, place, sharing)
            wins[stable, eater] += place == 1
    earners = [(earned, wins[key], *key) for key, earned in points.items() if earned]
    return sorted(earners, reverse=True)[:BEST_SIGNINGS]


def latest_trades(own: list[Finish], all_finishes: list[Finish]) -> list[Deal]:
    mine, stables = {each.pk for each in own}, {each.pk: each for each in all_finishes}
    return [
        Deal(stables[receiver], gets, gives)
        if proposer in mine
        else Deal(stables[proposer], gives, gets)
        for proposer, receiver, gives, gets in _latest_trades(mine)
    ]


@compiled
def _latest_trades(stables: Collection[int]) -> QuerySet[Trade, tuple[Any, ...]]:
    trades = Trade.objects.filter(
        Q(proposer__in=stables) | Q(receiver__in=stables), status=Trade.Status.ACCEPTED
    )
    rows = trades.order_by("-at", "-pk").values_list(
        "proposer", "receiver", _eaters(Trade.gives.through), _eaters(Trade.gets.through)
    )
    return rows[:LATEST_TRADES]


def _eaters(side: Any) -> ArraySubquery:
    """One side of a trade, within the trade's own row."""
    eaters = side.objects.filter(trade=OuterRef("pk")).order_by("eater__key")
    return ArraySubquery(eaters.values(json=JSONObject(pk="eater", name="eater__name")))
