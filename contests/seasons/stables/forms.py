from functools import partial

from django import forms

from charts.fields import ReadField
from charts.food_details import check_name
from contests.seasons.stables.models import Colour


class StableNameForm(forms.Form):
    name = ReadField(
        partial(check_name, longest=30),
        max_length=30,
        widget=forms.TextInput(
            {"placeholder": "A name for the stable", "aria-label": "Stable name"}
        ),
    )
    autopilot = forms.BooleanField(required=False)


class TurnForm(forms.Form):
    seen = forms.IntegerField(min_value=0, help_text="The draft's turn, as the page showed it.")


class SigningForm(TurnForm):
    eater = forms.IntegerField(required=False, help_text="With none, autopilot chooses.")


class StableForm(forms.Form):
    name = ReadField(partial(check_name, longest=30), max_length=30)
    colour = forms.TypedChoiceField(choices=Colour.choices, coerce=int, widget=forms.RadioSelect)
