"""Each stable's one eater in each contest: sealed until the lock, then seated."""

from collections import Counter
from collections.abc import Mapping

from django.db import transaction

from charts.pieces.faults import RuleError
from contests.engine.setup import LARGEST_FIELD, SMALLEST_FIELD
from contests.luck import LUCK
from contests.seasons.fields import reseat
from contests.seasons.models import Fixture, Season
from contests.seasons.stables import draft as drafting
from contests.seasons.stables.managers import hold_draft
from contests.seasons.stables.models import SealedEntry, Stable
from contests.seasons.stables.outlook import Outlook
from contests.seasons.stables.strategy import best_plan
from roster.models import User


def starts_left(outlook: Outlook, stable: Stable, starts_each: int) -> dict[int, int]:
    return {pk: max(starts_each - outlook.starts_used[pk], 0) for pk in outlook.owned_by(stable.pk)}


def sealed(stable: Stable) -> dict[int, int]:
    return dict(stable.sealed.values_list("fixture", "eater"))


def full_plan(
    outlook: Outlook, starts: dict[int, int], chosen: Mapping[int, int]
) -> dict[int, int]:
    """The manager's entries that can still stand, and the best use of the starts left over."""
    plan, left, undecided = {}, dict(starts), {}
    for fixture, worth in zip(outlook.fixtures, outlook.worths, strict=True):
        if (eater := chosen.get(fixture.pk, 0)) in worth and left.get(eater):
            plan[fixture.pk] = eater
            left[eater] -= 1
        else:
            undecided[fixture.pk] = worth
    rest = zip(undecided, best_plan(list(undecided.values()), left), strict=True)
    return plan | {fixture: eater for fixture, eater in rest if eater}


@transaction.atomic
def enter(season: Season, stable_id: int, by: User, choices: Mapping[int, int | None]) -> list[str]:
    """Seal an eater for each fixture; None leaves it to autopilot. Says what came too late."""
    draft = hold_draft(season)  # The lock holds this too, so an entry is wholly before or after it.
    if not (stable := season.stables.filter(pk=stable_id, manager__user=by).first()):
        raise RuleError("Only its manager can enter a stable’s eaters.")
    outlook = Outlook(season)
    starts = starts_left(outlook, stable, draft.starts_each)
    ahead = {f.pk: (f, worth) for f, worth in zip(outlook.fixtures, outlook.worths, strict=True)}
    plan = {f: eater for f, eater in {**sealed(stable), **choices}.items() if eater and f in ahead}
    for pk, eater in plan.items():
        fixture, worth = ahead[pk]
        if pk in choices and (eater not in starts or eater not in worth):
            raise RuleError(f"That eater cannot enter {fixture.contest.name}.")
    for eater, count in Counter(plan.values()).items():
        if count > starts[eater] and eater in outlook.eaters:
            name = outlook.eaters[eater].name
            raise RuleError(
                f"{name} is entered {count} times, with starts left for {starts[eater]}."
            )
    stable.sealed.all().delete()
    SealedEntry.objects.bulk_create(
        SealedEntry(stable=stable, fixture_id=pk, eater_id=eater) for pk, eater in plan.items()
    )
    late = season.fixtures.filter(pk__in=choices.keys() - ahead.keys()).in_order()
    return [f"{fixture.contest.name} has locked, so its entry was not changed." for fixture in late]


def seat_stables(fixture: Fixture) -> None:
    """Just before the lock: one eater from each stable, and undrafted eaters to fill the field."""
    season = fixture.season
    drafting.finish(season)
    outlook = Outlook(season)
    limit = season.draft.starts_each
    plans = (
        full_plan(outlook, starts_left(outlook, s, limit), sealed(s)) for s in season.stables.all()
    )
    field = [plan[fixture.pk] for plan in plans if fixture.pk in plan]
    field += _fillers(fixture, outlook, len(field))
    reseat(fixture.contest, LUCK.sample(field, len(field)))
    SealedEntry.objects.filter(fixture=fixture).delete()


def _fillers(fixture: Fixture, outlook: Outlook, seated: int) -> list[int]:
    season = fixture.season
    dish = outlook.reader.box.dishes[fixture.contest.food_id]
    free = season.league.eaters.active().rated_for(dish).exclude(pk__in=outlook.owners)
    if fixture.hand_picked:
        chosen = list(free.filter(entries__contest=fixture.pk).values_list("pk", flat=True))
        if seated + len(chosen) >= SMALLEST_FIELD:
            return chosen[: LARGEST_FIELD - seated]
    ids = list(free.order_by("key").values_list("pk", flat=True))
    LUCK.shuffle(ids)
    # The season's own eaters come first, and of those whoever has started least.
    ids.sort(key=lambda pk: (pk not in outlook.eaters, outlook.starts_used[pk]))
    return ids[: max(season.field_size - seated, 0)]


def mark_stables(fixture: Fixture) -> None:
    """Say on each seat whose eater it is, and so who may draw its cards."""
    seats = fixture.contest.entries
    signings = fixture.season.signings.filter(eater__in=seats.values("eater"))
    for eater, name, user in signings.values_list("eater", "stable__name", "stable__manager__user"):
        seats.filter(eater=eater).update(stable=name, manager=user)
