"""The form that adds a food. Its cells come from the starter box's generator."""

from charts.editor import Editor, editing
from charts.fields import add_faults
from charts.forms.food import FoodDetailsForm
from charts.models import Box, Food
from charts.pieces.amount import parse_amount
from charts.pieces.faults import Faults, RuleError
from charts.starter.generator import generate


class NewFoodForm(FoodDetailsForm):
    def save(self, box: Box, by_id: int | None) -> Food | None:
        """The new food, or None with the reasons added to the form."""
        if self.is_valid():
            try:
                with editing(box, by_id) as editor:
                    return self._add(editor)
            except RuleError as error:
                add_faults(self, error)
        return None

    def _add(self, editor: Editor) -> Food:
        details = self.cleaned_data
        record = parse_amount(details["record"])
        faults = Faults()
        with faults.at(column="record"):
            chart = generate(details["name"], details["unit"], int(details["minutes"]), record)
        faults.raise_any()
        food = Food()
        push = editor.push_for(record)
        editor.put_food(food, details | {"push": push}, chart.to_json()["chart"])
        return food
