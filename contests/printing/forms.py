from django import forms
from django.http import QueryDict

from charts.contents import Dish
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

    def __init__(self, data: QueryDict | None, menu: list[Dish]) -> None:
        super().__init__(data)
        self._dishes = {dish.key: dish for dish in menu}
        foods = [(dish.key, f"{dish.name} · {dish.chart.minutes} minutes") for dish in menu]
        self.fields["food"] = forms.ChoiceField(
            choices=[("", "I’ll write it in"), *foods],
            required=False,
            error_messages={"invalid_choice": "That food is not on this league’s menu."},
        )

    def chosen(self) -> tuple[Dish | None, int]:
        dish = self._dishes.get(self.cleaned_data["food"])
        return dish, self.cleaned_data["minutes"] or (dish.chart.minutes if dish else USUAL_MINUTES)
