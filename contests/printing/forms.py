from django import forms
from django.http import QueryDict

from charts.contents import LoadedFood
from charts.pieces.food import LONGEST, SHORTEST

USUAL_MINUTES = 10
_LENGTH = f"A contest lasts a whole number of minutes, from {SHORTEST} to {LONGEST}."


class BlankSheetForm(forms.Form):
    food = forms.ChoiceField()
    minutes = forms.IntegerField(
        min_value=SHORTEST,
        max_value=LONGEST,
        required=False,
        help_text=f"Leave it empty for the food’s own length, or {USUAL_MINUTES} with no food.",
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], _LENGTH),
    )

    def __init__(self, data: QueryDict | None, menu: list[LoadedFood]) -> None:
        super().__init__(data)
        self._foods = {food.key: food for food in menu}
        foods = [(food.key, f"{food.name} · {food.chart.minutes} minutes") for food in menu]
        self.fields["food"] = forms.ChoiceField(
            choices=[("", "I’ll write it in"), *foods],
            required=False,
            error_messages={"invalid_choice": "That food is not on this league’s menu."},
        )

    def chosen(self) -> tuple[LoadedFood | None, int]:
        food = self._foods.get(self.cleaned_data["food"])
        return food, self.cleaned_data["minutes"] or (food.chart.minutes if food else USUAL_MINUTES)
