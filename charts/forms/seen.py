"""A form that remembers what its user saw, so that it can tell their edits from another's."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Generic, TypeVar, cast

import msgspec
from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.datastructures import MultiValueDict

from charts.editor import Editor, editing
from charts.fields import add_faults
from charts.forms import page_memory
from charts.merge import ClashError, Values, edits, merge
from charts.models import Box
from charts.pieces.faults import RuleError

T = TypeVar("T")


def clash_message(theirs: str) -> str:
    return f"Someone else just made this “{theirs}”. Save again to use yours."


class SeenForm(forms.Form, Generic[T]):
    """Keeps the values shown in a hidden `seen` field, and saves only what differs from them."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, box: Box, stored: Values, initial: Mapping[str, object]) -> None:
        super().__init__(data, initial={**initial, "seen": json.dumps(stored)})
        self.box = box
        self._own_edits: Values = {}

    def clean_seen(self) -> dict[str, str]:
        try:
            return self._read_seen()
        except msgspec.DecodeError:
            self.add_error(None, "This form is damaged. Open the page again.")
            return {}

    def _read_seen(self) -> dict[str, str]:
        return msgspec.json.decode(self.data.get("seen", ""), type=dict[str, str])

    def submit(self, request: HttpRequest) -> T | None:
        """Save a posted form. If the page has saved before, its edits count from that save."""
        if earlier := page_memory.saved_before(request):
            self._also_seen(earlier, {})
        if saved := self.save(request.user.pk):
            page_memory.remember(request, self._own_edits)
        return saved

    def save(self, by_id: int | None) -> T | None:
        """What was saved, or None with the reasons added to the form."""
        if not self.is_valid():
            return None
        try:
            with editing(self.box, by_id) as editor:
                return self._put(editor)
        except RuleError as error:
            self._mark(error)
        except ClashError as clash:
            self._mark_clash(clash.theirs)
        return None

    def _put(self, editor: Editor) -> T:
        raise NotImplementedError

    def _mark(self, error: RuleError) -> None:
        add_faults(self, error)

    def _edited(self, stored: Values) -> dict[str, Any]:
        """The fields that this user changed, where `stored` holds each value's `str`."""
        typed = self.cleaned_data
        texts = {name: str(typed[name]) for name in stored if name in typed}
        return {name: typed[name] for name in self._merge(stored, texts)}

    def _merge(self, stored: Values, typed: Values) -> dict[str, str]:
        """The values to save. Raises `ClashError` if someone else changed one of them first."""
        seen = self.cleaned_data["seen"]
        self._own_edits = {**self._own_edits, **edits(seen, typed)}
        return merge(stored, seen, typed)

    def _mark_clash(self, theirs: Values) -> None:
        self._also_seen(theirs, {})
        for name, value in theirs.items():
            labels = {str(key): label for key, label in getattr(self.fields[name], "choices", ())}
            self.add_error(name, clash_message(labels.get(value, value)))

    def _also_seen(self, values: Values, shown: Values) -> None:
        with suppress(msgspec.DecodeError):  # `clean_seen` reports it.
            self.mark_seen({**self._read_seen(), **values}, shown)

    def mark_seen(self, stored: Values, shown: Values) -> None:
        """Record that the user has now seen `stored`, so that their next save may overwrite it."""
        data = MultiValueDict(dict(cast("QueryDict", self.data).lists()))
        for name, value in {**shown, "seen": json.dumps(stored)}.items():
            data[name] = value
        self.data = data
        self.initial["seen"] = data["seen"]
