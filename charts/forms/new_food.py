"""The form that adds a food. Its cells come from the starter box's generator."""

from typing import Any

from charts.editor import editing
from charts.fields import add_faults
from charts.forms.food import FoodDetailsForm
from charts.models import Box, Food
from charts.new_food import add_generated_food
from charts.pieces.faults import RuleError


class NewFoodForm(FoodDetailsForm):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["picture"].help_text = "If you choose none, it gets the one its name suggests."

    def save(self, box: Box, by_id: int | None) -> Food | None:
        """The new food, or None with the reasons added to the form."""
        if self.is_valid():
            try:
                with editing(box, by_id) as editor:
                    return add_generated_food(editor, self.cleaned_data)
            except RuleError as error:
                add_faults(self, error)
        return None
