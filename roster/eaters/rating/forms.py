from contextlib import suppress
from typing import Any

from django import forms
from django.http import QueryDict

from charts.contents import LoadedFood, contents
from charts.editor import editing
from charts.fields import ReadField
from charts.models import Box, Upload
from charts.pieces.faults import RuleError
from charts.sheets.encodings import offered
from charts.sheets.reading import read_sheets
from charts.sheets.sheet import Sheet, encoding_guess
from charts.uploads import keep, keep_file
from roster.eaters.rating.columns import Choices, Columns
from roster.eaters.rating.fit import Scale
from roster.eaters.rating.plan import Plan, known_eaters
from roster.eaters.rating.results import read_results
from roster.eaters.rating.saving import check_preview, save
from roster.models import League, User

MOST_FAULTS = 20
PASTED = "Pasted results"


def _food_field(box: Box) -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=[(food.key, food.name) for food in contents(box).menu],
        error_messages={"invalid_choice": "That food is not on the menu. Choose another."},
    )


def _sheets(upload: Upload, encoding: str = "") -> list[Sheet]:
    return read_sheets(upload.name, bytes(upload.data), encoding)


class ResultsForm(forms.Form):
    food = forms.ChoiceField()
    file = forms.FileField(
        label="A file of results",
        required=False,
        help_text="CSV, TSV or .xlsx, up to 12 MB and 20,000 rows.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    text = forms.CharField(
        label="Or paste them",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 7, "placeholder": "name, total\nAnn Chovy, 41.5\nAnn Chovy, 38\nBo Logna, 22"}
        ),
    )

    def __init__(self, box: Box, *args: Any) -> None:
        super().__init__(*args)
        self.box = box
        self.fields["food"] = _food_field(box)

    def refill(self, upload: Upload, food: str) -> None:
        """Fill the form with the earlier food and pasted text, so that the user can correct it."""
        text = bytes(upload.data).decode(errors="replace") if upload.name == PASTED else ""
        self.initial = {"food": food, "text": text}

    def save(self) -> Upload | None:
        """The kept results, or None with the reasons added to the form."""
        if not self.is_valid():
            return None
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if bool(file) == bool(text.strip()):
            self.add_error(None, f"Choose a file or paste results{', not both' if file else ''}.")
            return None
        try:
            upload = keep_file(self.box, file) if file else keep(self.box, PASTED, text.encode())
            Columns(_sheets(upload))
        except RuleError as error:
            self.add_error("file" if file else "text", str(error))
            return None
        return upload


class PreviewForm(forms.Form):
    """Choices on how to read the uploaded results. They are in the URL, so a preview can reload."""

    food = forms.ChoiceField()
    eater = ReadField(label="Names are under", required=False, widget=forms.Select)
    amount = ReadField(label="Totals are under", required=False, widget=forms.Select)
    minutes = ReadField(
        label="Contest length",
        required=False,
        help_text="Minutes, or the column that holds them.",
        widget=forms.TextInput({"list": "columns", "autocomplete": "off"}),
    )

    same_as_above = forms.BooleanField(required=False)

    chosen_food: LoadedFood

    def __init__(self, query: QueryDict, league: League, upload: Upload) -> None:
        super().__init__(query.dict())
        self.league = league
        self.joined = set(query.getlist("same"))
        self.fields["food"] = _food_field(league.box)
        sheets = _sheets(upload, offered(query.get("encoding")))
        self.columns, self.doubt = Columns(sheets), encoding_guess(sheets)
        for name in ("eater", "amount"):
            labels = [(label, label) for label in self.columns.labels]
            self.fields[name].widget.choices = [("", "Choose…"), *labels]

    def plan(self, box: Box) -> Plan | None:
        """What these results would do, or None with the reasons added to the form."""
        if not self.is_valid():
            return None
        chosen = dict(self.cleaned_data)
        self.chosen_food = contents(box).foods[int(chosen.pop("food"))]
        self.fields["minutes"].widget.attrs["placeholder"] = self.chosen_food.chart.minutes
        try:
            results = read_results(self.columns, self.chosen_food.chart, Choices(**chosen))
        except RuleError as error:
            self._add_faults(error)
            self._show_columns(Choices(**chosen))
            return None
        self.data = {**self.data, **vars(results.chosen)}
        self.doubt = self.doubt and self.doubt.about(results.totals)
        scale = Scale(self.chosen_food.forecast(self.league.single_grade_up))
        return Plan(results, scale, known_eaters(self.league, self.chosen_food), self.joined)

    def apply(self, shown: str, by: User) -> Plan | None:
        """Save the plan. Raises `RuleError` and saves nothing if it differs from the one shown."""
        with editing(self.league.box, by.pk) as editor:
            if plan := self.plan(editor.box):
                check_preview(plan, shown)
                save(editor, self.league, self.chosen_food, plan)
        return plan

    def _show_columns(self, choices: Choices) -> None:
        """Select the columns that were found, although the results could not be read."""
        labels, data = self.columns.labels, dict(self.data)
        with suppress(RuleError):
            data["eater"] = labels[self.columns.eater(choices.eater)]
        with suppress(RuleError):
            data["amount"] = labels[self.columns.amount(choices.amount, self.chosen_food.chart)]
        self.data = data

    def _add_faults(self, error: RuleError) -> None:
        for fault in error.faults[:MOST_FAULTS]:
            if fault.column and fault.row is None:
                self.add_error(fault.column, fault.message)
            else:
                self.add_error(None, str(fault))
        if rest := len(error.faults[MOST_FAULTS:]):
            self.add_error(None, f"And {rest:,} more.")
