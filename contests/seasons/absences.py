"""Why an eater who earned a seat, or was given one by hand, does not get it."""

from collections.abc import Iterable

from charts.contents import contents
from contests.models import Stage
from contests.seasons.finals import left_out_of_final
from contests.seasons.models import Fixture, Season
from contests.seasons.standings import standings
from contests.seating import why_ineligible
from roster.models import Eater


def absences(fixture: Fixture) -> list[str]:
    """A sentence for each: as things stand until the lock, and then as they stood."""
    if fixture.contest.stage != Stage.SCHEDULED:
        return list(fixture.left_out)
    if fixture.is_final:
        table = standings(fixture.season)
        # A draft's pool has many specialists, and few of them will trouble the top of the table.
        too_soon = fixture.season.has_stables and not table.rounds
        return [] if too_soon else left_out_of_final(fixture.season, fixture.contest.food_id, table)
    return list(why_not_seated(fixture, chosen_by_hand(fixture)).values())


def chosen_by_hand(fixture: Fixture) -> list[Eater]:
    entries = fixture.contest.entries.select_related("eater").order_by("seat")
    return [entry.eater for entry in entries] if fixture.hand_picked else []


def unseated(fixture: Fixture, chosen: list[Eater]) -> list[str]:
    """Why each eater who was chosen by hand is missing, once the field is settled for the lock."""
    seated = set(fixture.contest.entries.values_list("eater", flat=True))
    missing = [eater for eater in chosen if eater.pk not in seated]
    reasons = why_not_seated(fixture, missing)
    return [reasons.get(eater, f"The table had no room for {eater.name}.") for eater in missing]


def why_not_seated(fixture: Fixture, eaters: Iterable[Eater]) -> dict[Eater, str]:
    """The reason for each of these eaters whom a host cannot seat in the contest."""
    food = contents(fixture.season.league.box).foods[fixture.contest.food_id]
    reasons = {e: why_ineligible(e, food) or why_drafted(fixture.season, e) for e in eaters}
    return {eater: reason for eater, reason in reasons.items() if reason}


def why_drafted(season: Season, eater: Eater) -> str:
    if season.has_stables and (holding := season.holdings.filter(eater=eater).first()):
        return f"{eater.name} eats for {holding.stable.name}, which chooses its own entry."
    return ""
