from functools import partial
from typing import Any

from django import forms

from charts.editor import Editor
from charts.fields import ReadField
from charts.forms.seen import SeenForm
from roster.cards import CardReader, Rated
from roster.eaters import clean, put_card
from roster.models import Eater


class EaterForm(SeenForm[Eater]):
    name = ReadField(partial(clean, "name"), max_length=60)
    hometown = ReadField(max_length=60, required=False)
    bio = ReadField(label="A line of character", max_length=200, required=False)
    retired = forms.BooleanField(
        required=False, help_text="A retired eater keeps their results and enters no more contests."
    )

    def __init__(self, data: Any, eater: Eater) -> None:
        super().__init__(data, eater.league.box, eater.values(), initial=eater.values())
        self.eater = eater
        self.reader = CardReader(eater.league)
        for dish in self.reader.box.menu:
            self.fields[dish.key] = ReadField(
                partial(clean, dish.key),
                label=dish.name,
                required=False,
                widget=forms.TextInput({"autocomplete": "off", "class": "rating-input"}),
            )

    def ratings(self) -> list[tuple[forms.BoundField, Rated | None]]:
        return [(self[d.key], self.reader.rated(self.eater, d)) for d in self.reader.box.menu]

    def _put(self, editor: Editor) -> Eater:
        typed = {key: str(value) for key, value in self.cleaned_data.items() if key != "seen"}
        return put_card(editor, self.eater.league, self.eater.pk, self.cleaned_data["seen"], typed)
