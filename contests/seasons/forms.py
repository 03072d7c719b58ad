import uuid
from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from charts.contents import Dish, contents
from charts.fields import ReadField
from charts.names import fold
from contests.engine.setup import LARGEST_FIELD, SMALLEST_FIELD
from contests.forms import ContestForm, DayField
from contests.lineup import Lineup
from contests.models import Contest
from contests.seasons import planning
from contests.seasons.models import Fixture, Season
from contests.seasons.points import USUAL_POINTS, read_points
from contests.seasons.stables.models import USUAL_STABLE, Draft
from contests.seating import USUAL_FIELD
from roster.models import Eater, League, User

MOST_EATERS = 200
_GAPS = {
    "week": ("Every week", timedelta(weeks=1)),
    "fortnight": ("Every two weeks", timedelta(weeks=2)),
    "day": ("Every day", timedelta(days=1)),
    "evening": ("Every 15 minutes, all in one go", timedelta(minutes=15)),
}
_PASSED = "That time has passed, so the contest would start at once. Pick a later one."


def _time_field() -> forms.TimeField:
    return forms.TimeField(widget=forms.TimeInput({"type": "time"}, format="%H:%M"))


def _size_field(label: str, initial: int) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, initial=initial, min_value=SMALLEST_FIELD, max_value=LARGEST_FIELD
    )


class SeasonRulesForm(forms.Form):
    name = ReadField(max_length=60)
    field_size = _size_field("Eaters in each contest", USUAL_FIELD)
    final_size = _size_field("Eaters in the final", 6)
    points = ReadField(
        read_points,
        initial="-".join(map(str, USUAL_POINTS)),
        help_text="From first place down. Fixed once a contest has counted.",
    )
    starts_itself = forms.BooleanField(
        label="Contests start by themselves",
        required=False,
        initial=True,
        help_text="Each locks ten minutes early, then plays itself. A host can start it sooner.",
    )

    def apply(self, season: Season) -> Season:
        for name in SeasonRulesForm.base_fields:
            setattr(season, name, self.cleaned_data[name])
        return season


class NewSeasonForm(SeasonRulesForm):
    foods = forms.MultipleChoiceField()
    date = DayField(label="First contest")
    time = _time_field()
    every = forms.ChoiceField(label="Then", choices=[(k, label) for k, (label, _) in _GAPS.items()])
    eater_count = forms.IntegerField(
        label="Eaters in the season",
        initial=16,
        min_value=SMALLEST_FIELD,
        max_value=MOST_EATERS,
        help_text="They share the starts. More join if a food needs them.",
    )
    final = forms.ChoiceField(required=False)
    stables = forms.BooleanField(
        label="Play with stables",
        required=False,
        help_text="Each member drafts a few eaters, and secretly enters one in each contest.",
    )
    eaters_each = forms.IntegerField(
        label="Eaters in a stable", required=False, initial=USUAL_STABLE, min_value=1, max_value=8
    )
    starts_each = forms.IntegerField(
        label="Starts for each eater",
        required=False,
        min_value=1,
        max_value=100,
        help_text="Leave it empty to suit the calendar: three in a season of ten.",
    )
    form_key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid.uuid4)

    def __init__(self, data: Any, league: League) -> None:
        self.league = league
        self.dishes = {dish.key: dish for dish in contents(league.box).menu}
        keys = list(self.dishes)
        initial = {"name": f"Season {league.seasons.count() + 1}", "foods": keys[:10]}
        when = {"date": league.today() + timedelta(days=1), "time": time(20), "final": keys[0]}
        super().__init__(data, initial=initial | when)
        choices = [(key, dish.name) for key, dish in self.dishes.items()]
        self.fields["foods"] = forms.MultipleChoiceField(
            label="Foods, one contest each", choices=choices, widget=forms.CheckboxSelectMultiple
        )
        self.fields["final"] = forms.ChoiceField(
            label="The final",
            required=False,
            choices=[("", "No final: the leader is champion"), *choices],
        )
        self.fields["time"].label = f"Time, in {league.time_zone.replace('_', ' ')}"

    def clean(self) -> None:
        typed = self.cleaned_data
        if {"date", "time"} <= typed.keys():
            typed["first"] = datetime.combine(typed["date"], typed["time"], self.league.zone)
            if typed.get("starts_itself") and typed["first"] < timezone.now():
                self.add_error("time", _PASSED)

    def save(self, by: User) -> Season:
        typed = self.cleaned_data
        season = self.apply(Season(league=self.league, form_key=typed["form_key"]))
        dishes = [dish for key, dish in self.dishes.items() if key in typed["foods"]]
        _, every = _GAPS[typed["every"]]
        calendar = planning.Calendar(dishes, typed["first"], every, self.dishes.get(typed["final"]))
        draft = Draft(
            eaters_each=typed["eaters_each"] or USUAL_STABLE, starts_each=typed["starts_each"]
        )
        return planning.make_season(
            season, calendar, typed["eater_count"], by, draft if typed["stables"] else None
        )


class EditSeasonForm(SeasonRulesForm):
    add = ReadField(label="Add an eater by name", required=False, max_length=60)

    def __init__(self, data: Any, season: Season) -> None:
        self.season = season
        initial = {name: getattr(season, name) for name in SeasonRulesForm.base_fields}
        cast = season.eaters.order_by("key")
        super().__init__(data, initial=initial | {"points": season.points_text, "eaters": cast})
        self.fields["points"].disabled = planning.points_are_fixed(season)
        self.fields["add"].widget.attrs["list"] = "eater-names"
        self.fields["eaters"] = forms.ModelMultipleChoiceField(
            cast,
            label="The season’s eaters",
            required=False,
            widget=forms.CheckboxSelectMultiple,
            help_text="Changing them deals the fields that are not locked or hand-picked again.",
        )

    def clean_add(self) -> list[Eater]:
        if not (name := self.cleaned_data["add"]):
            return []
        if self.season.eaters.count() >= MOST_EATERS:
            raise forms.ValidationError(f"A season holds at most {MOST_EATERS} eaters.")
        eaters = self.season.league.eaters.active()
        found = list(eaters.filter(key=fold(name)) or eaters.matching(name)[:2])
        if len(found) != 1:
            raise forms.ValidationError(
                f"{'Several eaters match' if found else 'No eater has'} that name."
            )
        return found

    def save(self, by: User) -> None:
        eaters = [*self.cleaned_data["eaters"], *self.cleaned_data["add"]]
        planning.change_season(self.apply(self.season), eaters, by)


class FixtureForm(ContestForm):
    time = _time_field()
    hand_picked = forms.BooleanField(
        label="Keep the field below",
        required=False,
        help_text="Otherwise the season chooses it, to give its eaters equal starts.",
    )
    field_note = ""

    def __init__(
        self, fixture: Fixture, data: Any, menu: list[Dish], initial: dict[str, object]
    ) -> None:
        self.fixture = fixture
        self.zone = fixture.season.league.zone
        if "do" not in initial:
            start = timezone.localtime(fixture.contest.starts_at, self.zone)
            initial |= {
                "date": start.date(),
                "time": start.time(),
                "hand_picked": fixture.hand_picked,
            }
        elif initial["do"] not in {"food", "search"}:
            initial["hand_picked"] = True  # Whoever rearranges the field means to keep it.
        super().__init__(data, menu, initial)
        self.fields["time"].label = f"Time, in {str(self.zone).replace('_', ' ')}"
        if fixture.is_final:
            del self.fields["hand_picked"]
            self.field_note = "The final’s field is the top of the standings when it locks."

    def clean(self) -> None:
        typed = self.cleaned_data
        if {"date", "time"} <= typed.keys():
            start = typed["start"] = datetime.combine(typed["date"], typed["time"], self.zone)
            moved = start != self.fixture.contest.starts_at
            if self.fixture.season.starts_itself and moved and start < timezone.now():
                self.add_error("time", _PASSED)

    def save(self, contest: Contest, lineup: Lineup, by: User, *, lock: bool) -> Contest:
        contest.starts_at, contest.made_by = self.cleaned_data["start"], contest.made_by or by
        field = lineup.eaters() if self.cleaned_data.get("hand_picked") else None
        draft = self.draft(contest, lineup.dish)
        return planning.save_fixture(self.fixture.season, draft, lineup.dish, field, by)
