"""A form that remembers what its user saw, so that it can tell their edits from another's."""

import json
from typing import Any

import msgspec
from django import forms

from charts.merge import Values


class SeenForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, stored: Values, initial: Values) -> None:
        super().__init__(data, initial={**initial, "seen": json.dumps(stored)})

    def clean_seen(self) -> dict[str, str]:
        try:
            return msgspec.json.decode(self.cleaned_data["seen"], type=dict[str, str])
        except msgspec.DecodeError:
            self.add_error(None, "This form is damaged. Open the page again.")
            return {}

    def catch_up(self, stored: Values, shown: Values) -> None:
        """The page now tells of everything in `stored`, so the next save may replace it."""
        self.data = {**dict(self.data.items()), **shown, "seen": json.dumps(stored)}
