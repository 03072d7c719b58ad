"""The best signings and the trades of some seasons' stables."""

from collections import Counter, defaultdict
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Count, OuterRef, Prefetch, Q, Subquery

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
    got: list[Eater]
    gave: list[Eater]


def best_signings(own: list[Finish]) -> list[BestSigning]:
    """The drafted eaters who earned their stable most in one season. Keepers are not drafted."""
    stables = {finish.pk: finish for finish in own}
    points, wins = _earnings(stables)
    drafted = Signing.objects.filter(stable__in=stables, is_keeper=False)
    names = {(s, e): name for s, e, name in drafted.values_list("stable", "eater", "eater__name")}
    best = sorted(
        (key for key in names if points.get(key)),
        key=lambda key: (points[key], wins[key], key),
        reverse=True,
    )
    return [
        BestSigning(key[1], names[key], stables[key[0]], wins[key], format_points(points[key]))
        for key in best[:BEST_SIGNINGS]
    ]


def _earnings(
    stables: dict[int, Finish],
) -> tuple[dict[tuple[int, int], Fraction], Counter[tuple[int, int]]]:
    """Points and wins, by stable and eater."""
    seasons = Season.objects.filter(stables__in=stables)
    rules = {pk: rest for pk, *rest in seasons.values_list("pk", "points", "final_scores")}
    level = Entry.objects.filter(contest=OuterRef("contest"), place=OuterRef("place"))
    seats = Entry.objects.results().filter(for_stable__stable__in=stables, place__isnull=False)
    rows = seats.values_list(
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
        table, final_scores = rules[stables[stable].season]
        if final_scores or not is_final:
            worth = points_table(table, is_major=is_major)
            points[stable, eater] += points_for(worth, place, sharing)
            wins[stable, eater] += place == 1
    return points, wins


def latest_trades(own: list[Finish], all_finishes: list[Finish]) -> list[Deal]:
    mine, stables = {each.pk for each in own}, {each.pk: each for each in all_finishes}
    named = Eater.objects.only("name").order_by("key")
    trades = (
        Trade.objects.filter(Q(proposer__in=mine) | Q(receiver__in=mine))
        .filter(status=Trade.Status.ACCEPTED)
        .prefetch_related(Prefetch("gives", named), Prefetch("gets", named))
        .order_by("-at", "-pk")
    )
    return [
        Deal(stables[trade.receiver_id], list(trade.gets.all()), list(trade.gives.all()))
        if trade.proposer_id in mine
        else Deal(stables[trade.proposer_id], list(trade.gives.all()), list(trade.gets.all()))
        for trade in trades[:LATEST_TRADES]
    ]
