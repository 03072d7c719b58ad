"""What the stables are waiting for one person to do."""

from collections.abc import Iterator

from django.urls import reverse

from contests.models import Stage
from contests.seasons.chores import Chore
from contests.seasons.models import Season
from contests.seasons.stables.draft import whose_pick
from contests.seasons.stables.models import Draft, Stable
from roster.access import Can, LeagueRequest


def stable_of(request: LeagueRequest, stables: list[Stable]) -> Stable | None:
    return next((s for s in stables if s.manager and s.manager.user_id == request.user.pk), None)


def managers_chores(request: LeagueRequest, season: Season) -> Iterator[Chore]:
    if not (season.has_stables and Can.TAKE_PART in request.can):
        return
    stables = list(season.stables.select_related("manager"))
    mine, phase = stable_of(request, stables), season.draft.phase
    room = reverse("draft", args=[request.slug, season.pk])
    if phase == Draft.Phase.GATHERING:
        if not mine and len(stables) < season.field_size:
            yield Chore(f"{season.name} has a stable waiting for you.", "Name your stable", room)
        if stables and Can.HOST in request.can:
            yield Chore("The draft starts when you say.", "Go to the draft", room)
    elif phase == Draft.Phase.PICKING:
        up = whose_pick(stables, season.signings.count())
        text = "It is your pick!" if up == mine else f"The draft is on, and {up.name} is picking."
        yield Chore(text, "Go to the draft", room)
    elif mine:
        ahead = season.fixtures.regular().filter(contest__stage=Stage.SCHEDULED).in_order()
        if (fixture := ahead.first()) and not mine.sealed.filter(fixture=fixture).exists():
            text = f"{mine.name} has no entry yet for {fixture.contest.name}."
            yield Chore(text, "Enter an eater", mine.get_absolute_url())
    elif vacant := next((stable for stable in stables if not stable.manager), None):
        yield Chore(f"{vacant.name} is on autopilot.", "Take a look", vacant.get_absolute_url())
