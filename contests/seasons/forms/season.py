import uuid
from datetime import time, timedelta
from typing import Any

from django import forms

from charts.contents import contents
from charts.fields import ReadField
from charts.names import fold
from contests.engine.setup import LARGEST_FIELD, SMALLEST_FIELD
from contests.forms import DayField
from contests.seasons import planning
from contests.seasons.forms.timing import TimedForm
from contests.seasons.models import Season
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


class NewSeasonForm(SeasonRulesForm, TimedForm):
    foods = forms.MultipleChoiceField()
    date = DayField(label="First contest")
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
        self.set_zone(league)

    def clean(self) -> None:
        self.clean_start(starts_itself=self.cleaned_data.get("starts_itself", False))

    def save(self, by: User) -> Season:
        typed = self.cleaned_data
        season = self.apply(Season(league=self.league, form_key=typed["form_key"]))
        dishes = [dish for key, dish in self.dishes.items() if key in typed["foods"]]
        _, every = _GAPS[typed["every"]]
        calendar = planning.Calendar(dishes, typed["start"], every, self.dishes.get(typed["final"]))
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
