"""Form fields that use the game's own parsers, so that forms and imports give the same errors."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from charts.names import tidy
from charts.pieces.faults import RuleError

MOST_FAULTS_SHOWN = 100


class ReadField(forms.CharField):
    """A text field whose value is parsed by `read`, which may raise `RuleError`."""

    def __init__(self, read: Callable[[str], object] = tidy, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.read = read

    def clean(self, value: object) -> Any:
        text = super().clean(tidy(str(value or "")))
        try:
            return self.read(text)
        except RuleError as error:
            raise ValidationError(str(error)) from None


def add_faults(form: forms.BaseForm, error: RuleError) -> None:
    """Put each fault beside the field that it names, or else at the top."""
    for fault in error.faults[:MOST_FAULTS_SHOWN]:
        if fault.column in form.fields and not (fault.row or fault.part):
            form.add_error(fault.column, fault.message)
        else:
            form.add_error(None, str(fault))


def ids(texts: Iterable[str]) -> list[int]:
    """The texts that could be database ids, as numbers. The rest are ignored."""
    return [int(text) for text in texts if text.isascii() and text.isdigit() and len(text) < 18]
