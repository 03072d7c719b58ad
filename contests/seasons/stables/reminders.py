"""What the stables are waiting for one person to do."""

from collections.abc import Iterator

from django.urls import reverse

from contests.models import Stage
from contests.seasons.models import Season
from contests.seasons.reminders import Reminder
from contests.seasons.stables.carrying_over import season_before
from contests.seasons.stables.draft import next_to_sign
from contests.seasons.stables.entries import lapsed
from contests.seasons.stables.market.reminders import market_reminders
from contests.seasons.stables.models import Draft, Stable
from roster.access import Can, LeagueRequest


def stable_of(request: LeagueRequest, stables: list[Stable]) -> Stable | None:
    return next((s for s in stables if s.manager and s.manager.user_id == request.user.pk), None)


def managers_reminders(request: LeagueRequest, season: Season) -> Iterator[Reminder]:
    if not (season.has_stables and Can.TAKE_PART in request.can):
        return
    stables = list(season.stables.select_related("manager"))
    mine, phase = stable_of(request, stables), season.draft.phase
    room = reverse("draft", args=[request.slug, season.pk])
    if phase == Draft.Phase.GATHERING:
        if not mine and len(stables) < season.field_size:
            yield Reminder(f"{season.name} has a stable waiting for you.", "Name your stable", room)
        elif mine and season.draft.keeps and mine.keepers is None and season_before(season):
            yield Reminder(f"{mine.name} can keep eaters from last season.", "Choose", room)
        if stables and Can.HOST in request.can:
            yield Reminder("The draft starts when you say.", "Go to the draft", room)
    elif phase == Draft.Phase.SIGNING:
        up = next_to_sign(stables, season.signings.count(), season.draft.eaters_each)
        text = "You are up in the draft!" if up == mine else f"{up.name} is up in the draft."
        yield Reminder(text, "Go to the draft", room)
    elif mine:
        yield from _entry_reminders(mine)
        yield from market_reminders(mine)
    elif vacant := next((stable for stable in stables if not stable.manager), None):
        yield Reminder(f"{vacant.name} is on autopilot.", "Take a look", vacant.get_absolute_url())


def _entry_reminders(stable: Stable) -> Iterator[Reminder]:
    planner = stable.get_absolute_url()
    if gone := list(lapsed(stable).items()):
        fixture, why = gone[0]
        text = f"Your entry for {fixture.contest.name} has lapsed. {why}"
        if others := len(gone) - 1:
            text += f" {others} more {'has' if others == 1 else 'have'} lapsed too."
        yield Reminder(text, "Choose again", planner)
    ahead = stable.season.fixtures.regular().filter(contest__stage=Stage.SCHEDULED).in_order()
    entered = stable.secret_entries.values("fixture")
    for following in ahead.filter(pk__in=ahead.values("pk")[:1]).exclude(pk__in=entered):
        text = f"{stable.name} has no entry yet for {following.contest.name}."
        yield Reminder(text, "Enter an eater", planner)
