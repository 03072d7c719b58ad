"""A contest before its lock: choosing its food and its field."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Count, Func, TextField

from charts.contents import LoadedFood, contents
from charts.pieces.faults import Fault, Faults, RuleError
from contests.engine.field import suggest
from contests.engine.setup import check_field_size
from contests.luck import LUCK
from contests.models import Contest, Entry, Stage
from contests.revisions import publish
from roster.eaters.forecasts import Forecaster
from roster.models import Eater, League
from roster.writes import league_write

USUAL_FIELD = 10
MOST_CONTESTS = 10_000


def suggested_field(league: League, food: LoadedFood) -> list[int]:
    return suggest(Forecaster(league).ranked(league.eaters.active(), food), USUAL_FIELD, LUCK)


def copy_food_details(contest: Contest, food: LoadedFood) -> Contest:
    contest.food_id, contest.picture = food.id, food.picture
    chart = food.chart
    contest.food_name, contest.unit, contest.minutes = chart.name, chart.unit, chart.minutes
    return contest


def eaters_rated(league: League) -> Counter[str]:
    """How many active eaters are rated for each food, by the food's key."""
    foods = Func("ratings", function="jsonb_object_keys", output_field=TextField())
    return Counter(dict(league.eaters.active().order_by().values_list(foods).annotate(Count("pk"))))


def why_ineligible(eater: Eater, food: LoadedFood) -> str:
    """Why the eater cannot enter a contest on this food, or nothing if they can."""
    return why_cannot_eat(eater, food.id, food.name)


def why_cannot_eat(eater: Eater, food_id: int, food_name: str) -> str:
    """The same, for a caller that has not loaded the league's box."""
    if eater.retired:
        return f"{eater.name} has retired."
    return "" if eater.ratings.get(str(food_id)) else f"{eater.name} has no rating for {food_name}."


def check_field(eaters: Sequence[Eater], food: LoadedFood) -> None:
    Faults(Fault(why) for eater in eaters if (why := why_ineligible(eater, food))).raise_any()
    if len({eater.pk for eater in eaters}) < len(eaters):
        raise RuleError("An eater can take only one seat.")
    check_field_size(len(eaters))


def seat(contest: Contest, eater_ids: Sequence[int]) -> None:
    contest.entries.all().delete()
    Entry.objects.bulk_create(
        Entry(contest=contest, eater_id=pk, seat=number) for number, pk in enumerate(eater_ids)
    )


def schedule(draft: Contest, food: LoadedFood, eaters: Sequence[Eater] | None) -> Contest:
    """Save a new contest, or new details for one that is not locked. None leaves the seats be."""
    league = draft.league
    with league_write(league):
        if food.id not in contents(league.box).foods:
            raise RuleError(f"Someone has just deleted {food.name}.")
        if eaters is not None:
            check_field(eaters, food)
            if league.eaters.filter(pk__in=[eater.pk for eater in eaters]).count() < len(eaters):
                raise RuleError("Someone has just deleted one of these eaters.")
        contest = _with_new_details(draft) if draft.pk else within_limit(draft)
        publish(copy_food_details(contest, food))
        if eaters is not None:
            seat(contest, [eater.pk for eater in eaters])
        return contest


def _with_new_details(draft: Contest) -> Contest:
    if not (contest := draft.league.contests.filter(pk=draft.pk).first()):
        raise RuleError("Someone has just deleted this contest.")
    if contest.stage != Stage.SCHEDULED:
        raise RuleError("The field was locked meanwhile, so nothing can change now.")
    contest.name, contest.date, contest.starts_at = draft.name, draft.date, draft.starts_at
    return contest


def within_limit(draft: Contest) -> Contest:
    made = Contest.objects.filter(made_by=draft.made_by)
    if draft.made_by and made[MOST_CONTESTS - 1 :].exists():
        raise RuleError(f"An account can make {MOST_CONTESTS:,} contests, and yours has.")
    return draft


def described(contest: Contest) -> dict[str, str]:
    """What a host can change about a contest, in words."""
    names = contest.entries.order_by("seat").values_list("eater__name", flat=True)
    about = {"name": contest.name, "food": contest.food_name, "time": contest.when}
    return about | {"field": ", ".join(names)}
