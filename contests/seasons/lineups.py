"""Who eats in a season, and in which of its contests."""

from collections import Counter
from collections.abc import Sequence

from charts.contents import LoadedFood, contents
from contests import seating
from contests.engine.setup import SMALLEST_FIELD
from contests.luck import LUCK
from contests.models import Contest, Entry, Stage
from contests.revisions import publish
from contests.seasons.equal_starts import share_starts
from contests.seasons.finals import finalists
from contests.seasons.models import Fixture, Season
from roster.eaters.forecasts import Forecaster
from roster.models import League


def choose_eaters(
    league: League,
    foods: Sequence[LoadedFood],
    final: LoadedFood | None,
    count: int,
    field_size: int,
) -> list[int]:
    """Those who can enter most of these contests, and more if a food would be short of eaters.

    Whoever can enter the final comes first, so that the leader is not shut out of it.
    """
    forecaster = Forecaster(league)
    served = [*foods, *filter(None, [final])]
    rated = {
        food.id: forecaster.ranked(league.eaters.active(), food) for food in dict.fromkeys(served)
    }
    reach = Counter(pk for food in served for pk in rated[food.id])
    # A little luck, so that two seasons on the same foods do not have the same cast.
    ranked = sorted(reach, key=lambda pk: -reach[pk] * LUCK.uniform(0.75, 1))
    if final:
        ranked.sort(key=lambda pk: pk not in rated[final.id])
    chosen = ranked[:count]
    for eaters in rated.values():
        short = field_size - sum(pk in eaters for pk in chosen)
        chosen += [pk for pk in ranked if pk in eaters and pk not in chosen][: max(short, 0)]
    return chosen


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
