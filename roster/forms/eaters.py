import json
from functools import partial
from typing import Any

import msgspec
from django import forms

from charts.fields import ReadField, add_faults
from charts.merge import ClashError
from charts.pieces.faults import RuleError
from roster.cards import CardReader, Rated
from roster.eaters import clean, save_eater
from roster.models import Eater, User


class EaterForm(forms.Form):
    name = ReadField(partial(clean, "name"), max_length=60)
    hometown = ReadField(max_length=60, required=False)
    bio = ReadField(label="A line of character", max_length=200, required=False)
    retired = forms.BooleanField(
        required=False, help_text="A retired eater keeps their results and enters no more contests."
    )
    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: Any, eater: Eater) -> None:
        values = eater.values()
        super().__init__(data, initial=values | {"seen": json.dumps(values)})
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

    def clean_seen(self) -> dict[str, str]:
        try:
            return msgspec.json.decode(self.cleaned_data["seen"], type=dict[str, str])
        except msgspec.DecodeError:
            raise forms.ValidationError("This form is damaged. Open the page again.") from None

    def save(self, by: User) -> Eater | None:
        """The saved eater, or None with the reasons added to the form."""
        if not self.is_valid():
            return None
        seen = self.cleaned_data["seen"]
        typed = {key: str(value) for key, value in self.cleaned_data.items() if key != "seen"}
        try:
            return save_eater(self.eater.league, self.eater.pk, seen, typed, by)
        except RuleError as error:
            add_faults(self, error)
        except ClashError as clash:
            for key, theirs in clash.theirs.items():
                message = f"Someone else just made this “{theirs}”. Save again to use yours."
                self.add_error(key, message)
            self.data = {**dict(self.data.items()), "seen": json.dumps({**seen, **clash.theirs})}
        return None
