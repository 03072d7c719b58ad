from django import forms

from charts.fields import ReadField
from contests.engine.setup import LARGEST_FIELD, SMALLEST_FIELD
from contests.seasons.lead_time import LEAD_TIMES
from contests.seasons.planning import STABLE_RULES
from contests.seasons.points import USUAL_POINTS, Points, read_points
from contests.seasons.stables.models import Draft
from contests.seating import USUAL_FIELD

MOST_EATERS = 200
LEAD_CHOICES = [(minutes, f"{name} before each start") for minutes, name in LEAD_TIMES.items()]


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
        initial=str(Points(USUAL_POINTS)),
        help_text="From first place down. Fixed once a contest has counted.",
    )
    starts_itself = forms.BooleanField(
        label="Contests start by themselves",
        required=False,
        initial=True,
        help_text="Each locks ahead of its time, then plays itself. A host can start it sooner.",
    )
    lead_minutes = forms.TypedChoiceField(
        label="Entries close and picks open",
        required=False,
        coerce=int,
        empty_value=None,
        choices=LEAD_CHOICES,
        help_text="Later for a contest that soon follows another, so that there is time to enter.",
    )

    def clean_lead_minutes(self) -> int | None:
        minutes: int | None = self.cleaned_data["lead_minutes"] or self.initial.get("lead_minutes")
        return minutes


class StableRulesForm(forms.Form):
    """Each number may be left empty, for the usual one."""

    keeps = forms.IntegerField(
        label="Eaters kept from last season", required=False, min_value=0, max_value=7
    )
    trade_deadline = forms.IntegerField(
        label="Trade until contest number",
        required=False,
        min_value=0,
        max_value=100,
        help_text="Trading ends when that contest locks. With 0 there is none.",
    )
    has_condition = forms.BooleanField(
        label="Eaters’ condition drifts between contests",
        required=False,
        initial=True,
        help_text="By up to two grades either way, in public.",
    )

    def apply_to(self, draft: Draft) -> None:
        for name in STABLE_RULES:
            if (value := self.cleaned_data[name]) is not None:
                setattr(draft, name, value)
