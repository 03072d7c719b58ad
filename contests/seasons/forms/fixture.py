from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils import timezone

from charts.contents import LoadedFood
from contests.forms import ContestForm, DayField, VoidForm
from contests.lineup import Lineup
from contests.models import Contest
from contests.seasons import fixtures
from contests.seasons.forms.timing import TimedForm
from contests.seasons.models import Fixture
from contests.seasons.stables.condition import conditions
from roster.models import User

_WITH_STABLES = "Each stable enters its own eater. Tick this to choose who else joins them."


class FixtureForm(ContestForm, TimedForm):
    """The set-up form for a contest in a season."""

    date = DayField()
    hand_picked = forms.BooleanField(
        label="Keep this field",
        required=False,
        help_text="Otherwise the season chooses it, to give its eaters equal starts.",
    )
    is_final = forms.BooleanField(
        label="Make it the final",
        required=False,
        help_text="Its field is then the top of the standings, and its winner is champion.",
    )
    is_major = forms.BooleanField(label="A major, worth double points", required=False)
    field_note = ""

    def __init__(
        self,
        fixture: Fixture,
        contest: Contest,
        data: Any,
        menu: list[LoadedFood],
        typed: Mapping[str, object],
    ) -> None:
        self.fixture, season = fixture, fixture.season
        super().__init__(contest, data, menu, typed)
        self.set_zone(season.league)
        if contest.pk or (not data and season.fixtures.finals().exists()):
            del self.fields["is_final"]
        if fixture.is_final and contest.pk:
            self.field_note = "The final’s field is the top of the standings when it locks."
            del self.fields["is_major"]
        if season.has_stables:
            self.fields["hand_picked"].help_text = _WITH_STABLES

    def opening_values(self) -> dict[str, object]:
        fixture = self.fixture
        start = timezone.localtime(self.contest.starts_at, fixture.season.league.zone)
        return super().opening_values() | {
            "date": start.date(),
            "time": start.time(),
            "hand_picked": fixture.hand_picked,
            "is_final": fixture.is_final,
            "is_major": fixture.is_major,
        }

    def stored(self) -> dict[str, str]:
        if not (pk := self.contest.pk):
            return {}
        return fixtures.described(Fixture.objects.filter(pk=pk).in_order().first())

    def held_elsewhere(self) -> dict[int, str]:
        holdings = self.fixture.season.holdings.values_list("eater", "stable__name")
        return {eater: f"Eats for {stable}" for eater, stable in holdings}

    def shifts(self) -> dict[int, int]:
        return conditions(self.fixture.season)

    def clean(self) -> None:
        season = self.fixture.season
        self.clean_start(starts_itself=season.starts_itself, stored=self.contest.starts_at)
        if self.cleaned_data.get("is_final") and not self.cleaned_data.get("name"):
            self.cleaned_data["name"] = season.final_name

    def save(self, lineup: Lineup, by: User) -> Contest:
        typed, draft = self.cleaned_data, self.draft(lineup.food, by)
        draft.starts_at = typed["start"]
        field = lineup.eaters() if typed["hand_picked"] else None
        kind = {"as_final": typed.get("is_final", False), "as_major": typed.get("is_major", False)}
        return fixtures.save_fixture(self.fixture.season, draft, lineup.food, field, by, **kind)


class VoidFinalForm(VoidForm):
    replay_final = forms.BooleanField(
        label="Play the final again",
        required=False,
        initial=True,
        help_text="A new final goes on the calendar. Otherwise the leader becomes champion.",
    )
