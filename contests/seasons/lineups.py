"""Who eats in a season, and in which of its contests."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from charts.contents import contents
from contests import seating
from contests.engine.setup import SMALLEST_FIELD
from contests.luck import LUCK
from contests.models import Contest, Entry, Stage
from contests.revisions import publish
from contests.seasons.equal_starts import share_starts
from contests.seasons.finals import finalists
from contests.seasons.models import Fixture, Season
from roster.eaters.forecasts import Forecaster

_SPECIALISTS = 4
"""How many of each food's best eaters join a season with stables."""


def top_up_eaters(season: Season, count: int) -> None:
    """Add eaters until the season has this many who can eat, and enough for each of its foods.

    Those who can enter most of its contests come first, and before them whoever can enter the
    final, so that the leader is not shut out of it.
    """
    league, forecaster = season.league, Forecaster(season.league)
    served = list(season.fixtures.in_order().values_list("contest__food", "is_final"))
    rated = {
        pk: forecaster.ranked(league.eaters.active(), forecaster.box.foods[pk])
        for pk in dict.fromkeys(pk for pk, _ in served)
    }
    reach = Counter(eater for pk, _ in served for eater in rated[pk])
    # A little luck, so that two seasons on the same foods do not have the same cast.
    ranked = sorted(reach, key=lambda eater: -reach[eater] * LUCK.uniform(0.75, 1))
    for final in (pk for pk, is_final in served if is_final):
        ranked.sort(key=lambda eater: eater not in rated[final])
    chosen = set(season.eaters.active().values_list("pk", flat=True))
    dropped = set(season.dropped.values_list("pk", flat=True))

    def add(eaters: Iterable[int], many: int) -> None:
        chosen.update(islice((e for e in eaters if e not in chosen | dropped), max(many, 0)))

    for eaters in rated.values() if season.has_stables else ():
        add(islice(eaters, _SPECIALISTS), _SPECIALISTS)
    add(ranked, count - len(chosen))
    for eaters in rated.values():
        add(filter(eaters.__contains__, ranked), season.field_size - len(chosen & eaters.keys()))
    season.eaters.add(*chosen)


def plan_fields(season: Season) -> None:
    """Seat every contest that is neither locked nor hand-picked, inside the league's write."""
    fixtures = season.fixtures.regular()
    open_ = fixtures.filter(contest__stage=Stage.SCHEDULED, hand_picked=False).in_order()
    contests = [fixture.contest for fixture in open_]
    if season.has_stables:  # Nobody knows who is entered until the lock.
        for contest in contests:
            if contest.entries.exists():
                reseat(contest, [])
        return
    settled = Entry.objects.filter(contest__fixture__in=fixtures).exclude(contest__in=contests)
    starts = Counter(settled.exclude(contest__stage=Stage.VOID).values_list("eater", flat=True))
    foods = contents(season.league.box).foods
    eaters = list(season.eaters.active().order_by("key"))
    eligible = [[e.pk for e in eaters if e.rating(foods[c.food_id])] for c in contests]
    fields = share_starts(eligible, season.field_size, starts, LUCK)
    for contest, field in zip(contests, fields, strict=True):
        if len(field) < SMALLEST_FIELD:
            guests = seating.suggested_field(season.league, foods[contest.food_id])
            field.extend([pk for pk in guests if pk not in field][: season.field_size - len(field)])
        reseat(contest, field)


def reseat(contest: Contest, field: Sequence[int]) -> None:
    seating.seat(contest, field)
    publish(contest)


def settle_field(fixture: Fixture) -> None:
    """Just before the lock: the final takes its eaters, and any that can no longer eat drop out."""
    contest, season = fixture.contest, fixture.season
    if fixture.is_final:
        reseat(contest, finalists(fixture))
        return
    food = contents(season.league.box).foods[contest.food_id]
    entries = contest.entries.select_related("eater").order_by("seat")
    able = [e.eater_id for e in entries if not e.eater.retired and e.eater.rating(food)]
    if fixture.hand_picked and len(able) < len(entries):
        reseat(contest, able)
    elif not fixture.hand_picked and len(able) < max(len(entries), SMALLEST_FIELD):
        plan_fields(season)
