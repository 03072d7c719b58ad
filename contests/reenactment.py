"""Replay with the cards: a typed contest's best eaters, at the ratings that they had then.

The code calls it a reenactment, since a replay is a finished contest shown again from its draws.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.db.models import Max

from charts.contents import Contents
from charts.pieces.faults import RuleError
from charts.pieces.forecast import forecast
from charts.starter.generator import generate, nearest_possible
from charts.starter.pushes import push_chart_for
from contests.engine.line import Status
from contests.engine.setup import LARGEST_FIELD, SMALLEST_FIELD, Charts
from contests.models import Contest, Entry, Source, Stage
from contests.models.entry import EntryQuerySet
from roster.eaters.rating.fit import Fit, Scale

AROUND = timedelta(days=366)
NEAREST_RESULTS = 5
_HEADROOM = 1.2
"""A chart's best rating averages less than its record, and the winner's must be within reach."""


def top_seats(real: Contest) -> list[Entry]:
    """Its best-placed eaters. Raises `RuleError` if it cannot be replayed with the cards."""
    if not real.is_typed or real.stage != Stage.FINISHED:
        raise RuleError("Only a typed or imported result that still counts can be replayed so.")
    placed = real.entries.filter(place__isnull=False).order_by("place", "seat")
    if len(seats := list(placed[:LARGEST_FIELD])) < SMALLEST_FIELD:
        raise RuleError("It has fewer than two placed eaters, so there is no contest to replay.")
    return seats


def charts_for(real: Contest, box: Contents) -> Charts:
    """The food's charts, for the real length. Another unit gets a chart of its own."""
    food = box.foods[real.food_id]
    best = real.entries.aggregate(best=Max("total"))["best"]
    minutes, record = nearest_possible(real.minutes, _HEADROOM * best / real.minutes)
    if real.unit == food.chart.unit:
        return Charts(replace(food.chart, minutes=minutes), food.push, box.events, box.deck)
    push = box.pushes.get(push_chart_for(record), food.push)
    return Charts(generate(food.name, real.unit, minutes, record), push, box.events, box.deck)


def results_around(real: Contest) -> EntryQuerySet:
    """Typed finishes on its food, within a year of it. What the site dealt is not history."""
    return Entry.objects.results().filter(
        status=Status.FINISHED,
        contest__source=Source.TYPED,
        contest__food=real.food_id,
        contest__unit=real.unit,
        contest__date__range=(real.date - AROUND, real.date + AROUND),
    )


def fit(real: Contest, seats: Sequence[Entry], results: EntryQuerySet, charts: Charts) -> list[Fit]:
    """A rating for each of the real contest's seats, from their nearest among `results`.

    An eater with none, who can only have withdrawn, is rated on the total that they had then.
    """
    rows = results.filter(eater__in=[seat.eater_id for seat in seats]).values_list(
        "contest__date", "contest", "eater", "total", "contest__minutes"
    )
    paces = defaultdict(list)
    for _, _, eater, total, minutes in sorted(
        rows, key=lambda row: (abs(row[0] - real.date), abs(row[1] - real.pk))
    ):
        paces[eater].append((total or 0) / minutes)
    nearest = (
        paces[s.eater_id][:NEAREST_RESULTS] or [(s.total or 0) / real.minutes] for s in seats
    )
    totals = [[pace * charts.food.minutes for pace in own] for own in nearest]
    reach = real.league.single_grade_up
    return Scale(forecast(charts.food, charts.push, charts.deck, reach)).fit(totals)


def rate_field(contest: Contest, real: Contest, box: Contents) -> Charts:
    """Give a reenactment that is being locked its ratings. No card is read, or changed."""
    charts, seats = charts_for(real, box), top_seats(real)
    fits = fit(real, seats, results_around(real), charts)
    ratings = {seat.eater_id: str(each.rating) for seat, each in zip(seats, fits, strict=True)}
    for entry in contest.field:
        entry.rating = ratings[entry.eater_id]
    contest.unit, contest.minutes = charts.food.unit, charts.food.minutes
    return charts
