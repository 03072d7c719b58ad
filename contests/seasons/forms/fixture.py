from typing import Any

from django import forms
from django.utils import timezone

from charts.contents import Dish
from contests.forms import ContestForm
from contests.lineup import Lineup
from contests.models import Contest
from contests.seasons import fixtures
from contests.seasons.forms.timing import TimedForm
from contests.seasons.models import Fixture
from roster.models import User


class FixtureForm(ContestForm, TimedForm):
    hand_picked = forms.BooleanField(
        label="Keep the field below",
        required=False,
        help_text="Otherwise the season chooses it, to give its eaters equal starts.",
    )
    is_final = forms.BooleanField(
        label="Make it the final",
        required=False,
        help_text="Its field is then the top of the standings, and its winner is champion.",
    )
    field_note = ""

    def __init__(
        self, fixture: Fixture, data: Any, menu: list[Dish], initial: dict[str, object]
    ) -> None:
        self.fixture = fixture
        if "do" not in initial:
            start = timezone.localtime(fixture.contest.starts_at, fixture.season.league.zone)
            initial |= {
                "date": start.date(),
                "time": start.time(),
                "hand_picked": fixture.hand_picked,
            }
        elif initial["do"] not in {"food", "search"}:
            initial["hand_picked"] = True  # Whoever rearranges the field means to keep it.
        super().__init__(data, menu, initial)
        self.set_zone(fixture.season.league)
        if fixture.contest.pk or (not data and fixture.season.fixtures.filter(is_final=True)):
            del self.fields["is_final"]
        if fixture.is_final:
            del self.fields["hand_picked"]
            self.field_note = "The final’s field is the top of the standings when it locks."

    def clean(self) -> None:
        season, contest = self.fixture.season, self.fixture.contest
        self.clean_start(starts_itself=season.starts_itself, stored=contest.starts_at)
        typed = self.cleaned_data
        if "start" in typed and (self.fixture.is_final or typed.get("is_final")):
            others = season.fixtures.regular().unplayed().in_order()
            if later := others.filter(contest__starts_at__gte=typed["start"]).last():
                self.add_error("date", f"The final comes last, so after {later.contest.when}.")
        if typed.get("is_final") and not typed.get("name"):
            typed["name"] = season.final_name

    def save(self, contest: Contest, lineup: Lineup, by: User, *, lock: bool) -> Contest:
        contest.starts_at, contest.made_by = self.cleaned_data["start"], contest.made_by or by
        field = lineup.eaters() if self.cleaned_data.get("hand_picked") else None
        draft = self.draft(contest, lineup.dish)
        season, as_final = self.fixture.season, self.cleaned_data.get("is_final", False)
        return fixtures.save_fixture(season, draft, lineup.dish, field, by, as_final=as_final)
