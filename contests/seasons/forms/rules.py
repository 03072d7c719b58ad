from django import forms

from charts.fields import ReadField
from contests.engine.setup import LARGEST_FIELD, SMALLEST_FIELD
from contests.seasons.points import USUAL_POINTS, read_points
from contests.seating import USUAL_FIELD

MOST_EATERS = 200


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
