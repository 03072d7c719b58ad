from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import transaction

from charts.contents import Dish
from charts.fields import ReadField
from charts.forms.once import OnceForm
from contests import seating
from contests.engine.steps import Step
from contests.lineup import Lineup
from contests.models import Contest
from roster.models import Pace, User


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    default_validators = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2200, 1, 1))]


class ContestForm(OnceForm):
    food = forms.ChoiceField()
    name = ReadField(max_length=80, required=False)
    date = DayField()

    def __init__(self, data: Any, menu: list[Dish], initial: dict[str, object]) -> None:
        super().__init__(data, initial=initial)
        self.fields["food"] = forms.ChoiceField(
            choices=[(dish.key, f"{dish.name} · {dish.chart.minutes} minutes") for dish in menu],
            widget=forms.Select({"data-presses": "change-food"}),
        )

    def draft(self, contest: Contest, dish: Dish) -> Contest:
        typed = self.cleaned_data
        contest.name = typed["name"] or seating.usual_name(dish)
        contest.date, contest.form_key = typed["date"], typed["form_key"]
        return contest

    @transaction.atomic
    def save(self, contest: Contest, lineup: Lineup, by: User, *, lock: bool) -> Contest:
        contest.made_by = contest.made_by or by
        contest = seating.schedule(self.draft(contest, lineup.dish), lineup.dish, lineup.eaters())
        return seating.lock_field(contest) if lock else contest


class PaceForm(forms.Form):
    pace = forms.ChoiceField(choices=Pace.choices, required=False)


class AdvanceForm(forms.Form):
    step = forms.TypedChoiceField(choices=[(step.value, step.value) for step in Step], coerce=Step)
    seen = forms.IntegerField(min_value=0)


class VoidForm(forms.Form):
    reason = ReadField(
        max_length=200,
        help_text="Everyone who can watch the league will see this.",
        widget=forms.TextInput({"autofocus": True}),
    )
