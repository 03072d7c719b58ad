import json
from collections.abc import Mapping
from datetime import date
from typing import Any, cast

import msgspec
from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict

from charts.contents import LoadedFood
from charts.differences import between
from charts.fields import ReadField
from charts.pieces.faults import RuleError
from contests import naming, seating
from contests.engine.steps import Step
from contests.lineup import Lineup
from contests.models import Contest, Source
from roster.models import Pace, User


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    default_validators = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2200, 1, 1))]


class ContestForm(forms.Form):
    """A contest's details. Its field is a `Lineup`, which other buttons of the same form change."""

    food = forms.ChoiceField()
    name = ReadField(max_length=80, required=False)
    date = DayField(help_text="The result is dated on the day that it is played.")
    hand_picked = forms.BooleanField(required=False, widget=forms.HiddenInput)
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, contest: Contest, data: Any, menu: list[LoadedFood], typed: Mapping[str, object]
    ) -> None:
        """`typed` is what to show in a form that was sent, but not to be saved."""
        self.contest = contest
        super().__init__(data, initial=dict(typed) or self.opening_values())
        self.fields["food"] = forms.ChoiceField(
            choices=[(food.key, f"{food.name} · {food.chart.minutes} minutes") for food in menu],
            widget=forms.Select({"data-presses": "change-food"}),
        )

    def opening_values(self) -> dict[str, object]:
        contest = self.contest
        name = "" if naming.is_automatic(contest) else contest.name
        values = {"name": name, "date": contest.date, "hand_picked": bool(contest.name)}
        return values | {"seen": json.dumps(self.stored())}

    def stored(self) -> dict[str, str]:
        """The contest as it is now saved, in words, or nothing if it is new."""
        contest = self.contest.pk and Contest.objects.filter(pk=self.contest.pk).first()
        return seating.described(contest) if contest else {}

    def check_unchanged(self) -> None:
        """Refuse once if the contest has changed since the page was drawn. Call it in the write."""
        stored = self.stored()
        try:
            seen = msgspec.json.decode(self.cleaned_data["seen"], type=dict[str, str])
        except msgspec.DecodeError:
            seen = stored
        if stored and (edits := between(seen, stored)):
            data = cast("QueryDict", self.data).copy()
            data["seen"] = json.dumps(stored)
            self.data = data
            changes = " ".join(f"{what}: {new}." for what, _, new in edits)
            raise RuleError(
                f"This contest has changed since you opened the page. {changes} "
                "Save again to replace that with what is here, or reload to start from it."
            )

    def held_elsewhere(self) -> dict[int, str]:
        """Eaters who are eligible but cannot be seated by hand, each with a word on why."""
        return {}

    def shifts(self) -> dict[int, int]:
        """The grades by which any eater would be better or worse than their card."""
        return {}

    def show_food(self, food: LoadedFood) -> None:
        self.initial["food"] = food.key
        automatic = naming.named_after(self.contest, food.name)
        self.fields["name"].help_text = f"If this is empty: {automatic}"

    def draft(self, food: LoadedFood, by: User) -> Contest:
        contest, typed = self.contest, self.cleaned_data
        contest.name = typed["name"] or naming.named_after(contest, food.name)
        contest.date = typed["date"]
        contest.made_by = contest.made_by or by
        return contest

    def save(self, lineup: Lineup, by: User) -> Contest:
        return seating.schedule(self.draft(lineup.food, by), lineup.food, lineup.eaters())


class PaceForm(forms.Form):
    pace = forms.ChoiceField(choices=Pace.choices, required=False)


class SourceForm(forms.Form):
    source = forms.TypedChoiceField(
        choices=[(each.value, each.label) for each in (Source.CARDS, Source.TABLE)], coerce=Source
    )


class AdvanceForm(forms.Form):
    step = forms.TypedChoiceField(choices=[(step.value, step.value) for step in Step], coerce=Step)
    seen = forms.IntegerField(min_value=0)


class VoidForm(forms.Form):
    reason = ReadField(
        max_length=200,
        help_text="Everyone who can watch the league will see this.",
        widget=forms.TextInput({"autofocus": True}),
    )
