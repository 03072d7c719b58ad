"""A contest before its first card: choosing the field, and locking it."""

from collections.abc import Sequence

from django.db import transaction

from charts.contents import Dish, contents, lock
from charts.pieces.faults import Fault, Faults, RuleError
from contests.bookmaking import open_book
from contests.engine import shuffle
from contests.engine.field import suggest
from contests.engine.setup import Charts, check_field_size
from contests.luck import LUCK
from contests.marks import set_marks
from contests.models import ChartSet, Contest, Entry, Stage
from contests.revisions import hold, publish
from roster.announce import ACCESS, announce
from roster.cards import CardReader
from roster.models import Eater, League

USUAL_FIELD = 10
MOST_CONTESTS = 10_000


def suggested_field(league: League, dish: Dish, size: int = USUAL_FIELD) -> list[int]:
    expected = CardReader(league).ranked(league.eaters.active(), dish)
    return suggest(expected, size, LUCK)


def serve(contest: Contest, dish: Dish) -> Contest:
    contest.food_id = dish.id
    chart = dish.chart
    contest.food_name, contest.unit, contest.minutes = chart.name, chart.unit, chart.minutes
    return contest


def why_ineligible(eater: Eater, dish: Dish) -> str:
    """Why the eater cannot enter a contest on this food, or nothing if they can."""
    if eater.retired:
        return f"{eater.name} has retired."
    return "" if eater.rating(dish) else f"{eater.name} has no rating for {dish.name}."


def check_field(eaters: Sequence[Eater], dish: Dish) -> None:
    Faults(Fault(why) for eater in eaters if (why := why_ineligible(eater, dish))).raise_any()
    if len({eater.pk for eater in eaters}) < len(eaters):
        raise RuleError("An eater can take only one seat.")
    check_field_size(len(eaters))


def seat(contest: Contest, eater_ids: Sequence[int]) -> None:
    contest.entries.all().delete()
    Entry.objects.bulk_create(
        Entry(contest=contest, eater_id=pk, seat=number) for number, pk in enumerate(eater_ids)
    )


@transaction.atomic
def schedule(draft: Contest, dish: Dish, eaters: Sequence[Eater] | None) -> Contest:
    """Save a new contest, or new details for one that is not locked. None leaves the seats be."""
    if dish.id not in contents(lock(draft.league.box)).dishes:
        raise RuleError(f"Someone has just deleted {dish.name}.")
    if eaters is not None:
        check_field(eaters, dish)
    if draft.pk:
        contest = hold(draft.pk)
        if contest.stage != Stage.SCHEDULED:
            raise RuleError("The field was locked meanwhile, so nothing can change now.")
        contest.name, contest.date, contest.starts_at = draft.name, draft.date, draft.starts_at
    elif draft.form_key and (twin := draft.league.contests.filter(form_key=draft.form_key).first()):
        return twin
    else:
        contest = draft
        if (
            draft.made_by
            and Contest.objects.filter(made_by=draft.made_by)[MOST_CONTESTS - 1 :].exists()
        ):
            raise RuleError(f"An account can make {MOST_CONTESTS:,} contests, and yours has.")
    publish(serve(contest, dish))
    if eaters is not None:
        seat(contest, [eater.pk for eater in eaters])
    return contest


@transaction.atomic
def lock_field(unlocked: Contest) -> Contest:
    """Freeze names, ratings, charts and rules, and seal the shuffle. Later edits never reach it."""
    league = League.objects.select_related("box").get(pk=unlocked.league_id)
    box = contents(lock(league.box))
    contest = hold(unlocked.pk)
    if contest.stage != Stage.SCHEDULED:
        return contest
    dish = box.dishes[contest.food_id]
    contest.field = list(contest.entries.select_related("eater").order_by("seat"))
    check_field([entry.eater for entry in contest.field], dish)
    serve(contest, dish)
    _freeze_field(contest, dish)
    contest.chart_set = ChartSet.freeze(Charts(dish.chart, dish.push, box.events, box.deck))
    contest.single_grade_up = league.single_grade_up
    contest.eat_off = contest.eat_off or league.eat_off
    contest.secret_seed = shuffle.new_seed()
    contest.seal = shuffle.seal(contest.secret_seed, contest.sealed_setup())
    contest.stage = Stage.LOCKED
    open_book(contest)
    publish(contest)
    return contest


def _freeze_field(contest: Contest, dish: Dish) -> None:
    set_marks(contest)
    for entry in contest.field:
        eater = entry.eater
        entry.name, entry.hometown, entry.rating = (
            eater.name,
            eater.hometown,
            eater.ratings[dish.key],
        )
    Entry.objects.resave(contest.field, ["name", "hometown", "rating", "best_to_beat"])


@transaction.atomic
def cancel(contest: Contest) -> bool:
    """Only a contest that was never locked can vanish; any other can be voided, in public."""
    held = Contest.objects.select_for_update().filter(pk=contest.pk).first()
    if held and held.stage != Stage.SCHEDULED:
        raise RuleError("The field is locked, so the contest can be voided but not deleted.")
    if held:
        announce(ACCESS, contest.league_id)
        held.delete()
    return held is not None
