"""Each stable's one eater in each contest: secret until the lock, then seated."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet

from charts.pieces.faults import RuleError
from charts.queries import compiled
from contests.engine.setup import LARGEST_FIELD, SMALLEST_FIELD
from contests.luck import LUCK
from contests.models import Entry, Stage
from contests.seasons.lineups import reseat
from contests.seasons.models import Fixture, Season
from contests.seasons.postponing import WAITS_FOR_DRAFT
from contests.seasons.stables.market.claims import settle_claims
from contests.seasons.stables.models import Draft, Holding, SecretEntry, Stable, StableSeat
from contests.seasons.stables.outlook import Outlook
from contests.seasons.stables.strategy import best_plan
from contests.seasons.writes import season_write
from contests.seating import why_cannot_eat
from roster.models import User


def starts_left(outlook: Outlook, stable: Stable, starts_each: int) -> dict[int, int]:
    return {pk: max(starts_each - outlook.starts_used[pk], 0) for pk in outlook.owned_by(stable.pk)}


def entered(stable: Stable) -> dict[int, int]:
    return dict(stable.secret_entries.values_list("fixture", "eater"))


def why_lapsed(stables: Collection[int]) -> dict[int, dict[int, str]]:
    """By stable and fixture, why each waiting entry can no longer stand, or nothing if it can."""
    reasons: dict[int, dict[int, str]] = defaultdict(dict)
    for entry in _waiting(stables):
        reasons[entry.stable_id][entry.fixture_id] = (
            why_cannot_eat(entry.eater, entry.food, entry.food_name)
            if entry.is_held
            else f"{entry.eater.name} has left your stable."
        )
    return reasons


@compiled
def _waiting(stables: Collection[int]) -> QuerySet[Any]:
    waiting = SecretEntry.objects.filter(
        stable__in=stables, fixture__contest__stage=Stage.SCHEDULED
    )
    return waiting.select_related("eater").annotate(
        is_held=Exists(Holding.objects.filter(stable=OuterRef("stable"), eater=OuterRef("eater"))),
        food=F("fixture__contest__food"),
        food_name=F("fixture__contest__food_name"),
    )


def lapsed(stable: Stable) -> dict[Fixture, str]:
    """Why each of the stable's entries that can no longer stand cannot, soonest first."""
    reasons = {pk: why for pk, why in why_lapsed([stable.pk])[stable.pk].items() if why}
    if not reasons:
        return {}
    return {each: reasons[each.pk] for each in Fixture.objects.filter(pk__in=reasons).in_order()}


def full_plan(
    outlook: Outlook, starts: dict[int, int], chosen: Mapping[int, int]
) -> dict[int, int]:
    """The manager's entries that can still stand, and the best use of the starts left over."""
    plan, left, undecided = {}, dict(starts), {}
    for fixture, worth in zip(outlook.foods, outlook.worths, strict=True):
        if (eater := chosen.get(fixture, 0)) in worth and left.get(eater):
            plan[fixture] = eater
            left[eater] -= 1
        else:
            undecided[fixture] = worth
    rest = zip(undecided, best_plan(list(undecided.values()), left), strict=True)
    return plan | {fixture: eater for fixture, eater in rest if eater}


def enter(season: Season, stable_id: int, by: User, choices: Mapping[int, int | None]) -> list[str]:
    """Enter an eater for each fixture; None leaves it to autopilot. Says what came too late."""
    with season_write(season) as stored:
        if not (stable := stored.stables.filter(pk=stable_id, manager__user=by).first()):
            raise RuleError("Only its manager can enter a stable’s eaters.")
        return _save_entries(stable, choices)


def _save_entries(stable: Stable, choices: Mapping[int, int | None]) -> list[str]:
    season = stable.season
    outlook = Outlook(season)
    starts = starts_left(outlook, stable, season.draft.starts_each)
    ahead = dict(zip(outlook.foods, outlook.worths, strict=True))
    standing = {fixture: eater for fixture, eater in entered(stable).items() if eater in starts}
    plan = {f: eater for f, eater in {**standing, **choices}.items() if eater and f in ahead}
    for pk, eater in plan.items():
        if pk in choices and (eater not in starts or eater not in ahead[pk]):
            raise RuleError(
                f"That eater cannot enter {season.fixtures.get(pk=pk)}. If they have left your "
                "stable or retired, open this page again."
            )
    for eater, count in Counter(plan.values()).items():
        if count > starts[eater] and eater in outlook.eaters:
            name, left = outlook.eaters[eater].name, starts[eater]
            if not left:
                raise RuleError(f"{name} has no starts left.")
            raise RuleError(f"{name} is entered {count} times, with starts left for {left}.")
    # An entry that has lapsed stays until its own contest is chosen for, and so does its warning.
    stable.secret_entries.exclude(fixture__in=ahead.keys() - choices.keys()).delete()
    SecretEntry.objects.bulk_create(
        SecretEntry(stable=stable, fixture_id=pk, eater_id=plan[pk])
        for pk in plan.keys() & choices.keys()
    )
    late = season.fixtures.filter(pk__in=choices.keys() - ahead.keys()).in_order()
    return [f"{fixture.contest.name} has locked, so its entry was not changed." for fixture in late]


def seat_stables(fixture: Fixture) -> None:
    """Just before the lock: one eater from each stable, and undrafted eaters to fill the field."""
    season = fixture.season
    if season.draft.phase != Draft.Phase.DONE:
        raise RuleError(f"{WAITS_FOR_DRAFT} Wait for it, or have a host finish it first.")
    settle_claims(fixture)
    outlook = Outlook(season)
    limit = season.draft.starts_each
    chosen: dict[int, dict[int, int]] = defaultdict(dict)
    waiting = SecretEntry.objects.filter(stable__season=season)
    for stable, contest, eater in waiting.values_list("stable", "fixture", "eater"):
        chosen[stable][contest] = eater
    plans = (
        full_plan(outlook, starts_left(outlook, s, limit), chosen[s.pk])
        for s in season.stables.all()
    )
    field = [plan[fixture.pk] for plan in plans if fixture.pk in plan]
    field += _fillers(fixture, outlook, len(field))
    reseat(fixture.contest, LUCK.sample(field, len(field)))
    SecretEntry.objects.filter(fixture=fixture).delete()


def _fillers(fixture: Fixture, outlook: Outlook, seated: int) -> list[int]:
    season = fixture.season
    food = outlook.forecaster.box.foods[fixture.contest.food_id]
    free = season.league.eaters.active().rated_for(food).exclude(pk__in=outlook.owners)
    if fixture.hand_picked:
        chosen = list(free.filter(entries__contest=fixture.pk).values_list("pk", flat=True))
        if seated + len(chosen) >= SMALLEST_FIELD:
            return chosen[: LARGEST_FIELD - seated]
    ids = list(free.order_by("key").values_list("pk", flat=True))
    LUCK.shuffle(ids)
    # The season's own eaters come first, and of those whoever has started least.
    ids.sort(key=lambda pk: (pk not in outlook.eaters, outlook.appearances[pk]))
    return ids[: max(season.field_size - seated, 0)]


def record_stables(fixture: Fixture, entries: Iterable[Entry] | None = None) -> None:
    """Record on each seat whose eater it is, and so who earns its points and may draw its cards.

    With `entries`, only on those: a typed result can add eaters after the lock.
    """
    entries = fixture.contest.entries.all() if entries is None else entries
    seats = {entry.eater_id: entry for entry in entries}
    holdings = fixture.season.holdings.filter(eater__in=seats).select_related(
        "stable__manager", "stable__league_stable"
    )
    filled = [StableSeat(entry=seats[each.eater_id], stable=each.stable) for each in holdings]
    for seat in filled:
        manager = seat.stable.manager
        seat.entry.stable, seat.entry.colour = seat.stable.name, seat.stable.colour
        seat.entry.manager_id = manager.user_id if manager else None
    Entry.objects.resave([seat.entry for seat in filled], ["stable", "colour", "manager"])
    StableSeat.objects.bulk_create(filled)
