"""The form that edits a food's details and cells."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.safestring import SafeString

from charts.contents import contents
from charts.differences import food_values
from charts.editor import Editor
from charts.fields import ReadField, add_faults
from charts.forms.cells import CELLS, GRID, draw_rows, typed_cells
from charts.forms.seen import SeenForm, clash_message
from charts.merge import Values, edits
from charts.models import Box, Food
from charts.pictures import PICTURES
from charts.pieces.amount import format_short, parse_amount, parse_whole
from charts.pieces.faults import RuleError
from charts.pieces.food import LONGEST, SHORTEST
from charts.sheets.sheet import number


class PictureChoice(forms.RadioSelect):
    template_name = "charts/picture_choice.html"


class FoodDetailsForm(forms.Form):
    name = ReadField(max_length=40)
    unit = ReadField(max_length=20, help_text="What is counted, such as wings or pounds.")
    minutes = ReadField(
        lambda text: str(parse_whole(text, SHORTEST, LONGEST)),
        label="Length in minutes",
        help_text=f"From {SHORTEST} to {LONGEST}.",
        widget=forms.TextInput({"inputmode": "numeric"}),
    )
    record = ReadField(
        lambda text: format_short(parse_amount(number(text))),
        label="Record total",
        help_text="The most that anyone has eaten in that time.",
        widget=forms.TextInput({"inputmode": "decimal"}),
    )
    picture = forms.ChoiceField(
        choices=[(each, each.replace("-", " ").capitalize()) for each in PICTURES],
        required=False,
        widget=PictureChoice,
    )

    def clean(self) -> dict[str, Any]:
        """With no picture chosen, a food keeps its own, and a new one takes it from its name."""
        if not self.cleaned_data.get("picture"):
            self.cleaned_data.pop("picture", None)
        return self.cleaned_data


class FoodForm(SeenForm[Food], FoodDetailsForm):
    push = ReadField(label="Push chart", widget=forms.Select)
    retired = forms.BooleanField(
        required=False, help_text="A retired food keeps its results and gets no new contests."
    )

    def __init__(self, data: Any, box: Box, food: Food) -> None:
        stored = food_values(food)
        super().__init__(data, box, stored, initial=stored)
        self.pk = food.pk
        self.fields["push"].widget.choices = [(name, name) for name in contents(box).pushes]
        self.fields["record"].help_text = "Changing it leaves the cells as they are."
        self.typed = typed_cells(self.data)
        self.cells = stored | self.typed
        self.cell_faults: dict[str, str] = {}
        self.theirs: Values = {}

    def rows(self) -> Iterator[SafeString]:
        return draw_rows(self.cells, self.cell_faults, self.theirs)

    def _put(self, editor: Editor) -> Food:
        if not (food := editor.box.foods.filter(pk=self.pk).first()):
            raise RuleError("Someone has just deleted this food.")
        details = self.cleaned_data | {"retired": "yes" if self.cleaned_data["retired"] else ""}
        seen, stored = self.cleaned_data["seen"], food_values(food)
        del details["seen"]
        typed = details | self.typed
        # A refusal shows this admin's edits on top of the food as it now stands.
        self.cells = stored | edits(seen, typed)
        self.mark_seen(stored, self.cells)
        changes = self._merge(stored, typed)
        cells = [[changes.get(name, stored[name]) for name in row] for row in GRID]
        editor.put_food(food, {key: changes[key] for key in details if key in changes}, cells)
        return food

    def _mark(self, error: RuleError) -> None:
        self.cell_faults = {f"{f.column}{f.row}": f.message for f in error.faults if f.row}
        add_faults(self, RuleError(*(fault for fault in error.faults if not fault.row)))

    def _mark_clash(self, theirs: Values) -> None:
        self.theirs = theirs
        for key, value in theirs.items():
            message = clash_message(value)
            if key in CELLS:
                self.cell_faults[key] = message
            else:
                self.add_error(key, message)
