"""A form that makes its row once, however often it is sent."""

import uuid
from typing import cast

from django import forms
from django.http import QueryDict

_NOT_CONTENT = {"csrfmiddlewaretoken", "do"}


class OnceForm(forms.Form):
    form_key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid.uuid4)

    def clean_form_key(self) -> uuid.UUID:
        """The key covers the content too: someone who goes back and edits means a new row."""
        sent = [
            pair for pair in cast("QueryDict", self.data).lists() if pair[0] not in _NOT_CONTENT
        ]
        return uuid.uuid5(self.cleaned_data["form_key"], repr(sorted(sent)))
