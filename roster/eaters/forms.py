from functools import partial
from typing import Any

from django import forms

from charts.editor import Editor
from charts.fields import ReadField
from charts.forms.seen import SeenForm
from charts.merge import edits
from charts.pieces.faults import RuleError
from roster.eaters.editing import clean, clean_card, put_card, stored_eater
from roster.eaters.forecasts import Forecaster, Rated
from roster.models import Eater


class EaterForm(SeenForm[Eater]):
    name = ReadField(partial(clean, "name"), max_length=60)
    hometown = ReadField(max_length=60, required=False)
    bio = ReadField(label="A line of character", max_length=200, required=False)
    retired = forms.BooleanField(
        required=False, help_text="A retired eater keeps their results and enters no more contests."
    )
    age = ReadField(
        partial(clean, "age"), required=False, widget=forms.TextInput({"inputmode": "numeric"})
    )
    pinned = forms.BooleanField(
        required=False,
        help_text="Off-seasons leave a pinned eater alone. Anyone else grows older, improves, "
        "fades and retires, and is given an age if they have none.",
    )

    def __init__(self, data: Any, eater: Eater) -> None:
        super().__init__(data, eater.league.box, eater.values(), initial=eater.values())
        self.eater = eater
        # Go by the page that was sent, or a box that it never showed would be read as unticked.
        if not ("age" in self.data if self.is_bound else eater.league.has_off_season):
            del self.fields["age"], self.fields["pinned"]
        self.forecaster = Forecaster(eater.league)
        # The menu may have changed since the page was drawn.
        foods = self.forecaster.box.foods.values()
        self.foods = [food for food in foods if not food.retired or food.key in self.data]
        for food in self.foods:
            self.fields[food.key] = ReadField(
                partial(clean, food.key),
                label=food.name,
                required=False,
                widget=forms.TextInput({"autocomplete": "off", "class": "rating-input"}),
            )
        if self.is_bound:
            unshown = {d.key: eater.ratings.get(d.key, "") for d in self.foods if d.key not in data}
            self._also_seen(unshown, unshown)

    def ratings(self) -> list[tuple[forms.BoundField, Rated | None]]:
        return [(self[d.key], self.forecaster.rated(self.eater, d)) for d in self.foods]

    def _put(self, editor: Editor) -> Eater:
        deleted = {k: self.data[k] for k in self.data if k.isdigit() and k not in self.fields}
        if edits(self.cleaned_data["seen"], deleted):
            raise RuleError(
                "Someone has just deleted a food that you rated. Save again without it."
            )
        eater = stored_eater(self.eater.league, self.eater.pk)
        typed = clean_card(editor, {key: str(value) for key, value in self.cleaned_data.items()})
        return put_card(editor, eater, self._merge(eater.values(), typed) if eater.pk else typed)
