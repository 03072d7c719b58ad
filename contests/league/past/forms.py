"""The choices on how to read a file of results. They are in the URL, so a preview can reload."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from charts.contents import contents
from charts.names import tidy
from charts.pieces.faults import Fault, RuleError
from charts.sheets.sheet import Sheet
from contests.league.past.dates import Order
from contests.league.past.headings import NO_COLUMN, ROLES, Layout, Reading, choice
from contests.league.past.parsing import Parser
from contests.league.past.plan import Plan, layout_of, parser_for
from roster.eaters.rating.spellings import LookAlike
from roster.models import League

_ALWAYS_SHOWN = ("food", "minutes", "dates", choice("division"))


def reading_in(query: QueryDict) -> Reading:
    def given(name: str) -> str:
        return tidy(query.get(name, ""))

    return Reading(
        columns={role: column for role in ROLES if (column := given(choice(role)))},
        food=given("food"),
        minutes=given("minutes"),
        dates=given("dates") if given("dates") in set(Order) else "",
        same=query.getlist("same"),
        join_all=bool(given("join_all")),
        same_as_above=bool(given("same_as_above")),
        sheet=given("sheet"),
    )


class ReadingForm(forms.Form):
    """It has only the questions that the file leaves open, and shows the columns that were found.

    Once it is made, there is a `plan`, or else `faults`, or else errors on its fields.
    """

    food = forms.CharField(label="What was eaten", required=False, widget=forms.Select)
    minutes = forms.CharField(
        label="Length in minutes",
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )
    dates = forms.CharField(label="Dates have", required=False, widget=forms.Select)

    def __init__(self, league: League, sheets: Sequence[Sheet], query: QueryDict) -> None:
        super().__init__(query.dict())
        self.league, self.reading = league, reading_in(query)
        self.plan: Plan | None = None
        self.parser: Parser | None = None
        self.faults: list[Fault] = []
        self._shown = dict(self.data)
        self.sheets = [sheet.name for sheet in sheets if sheet.lines]
        try:
            layout = layout_of(league, sheets, self.reading)
        except RuleError as error:
            self.sheet, self.faults, self.fields = self.reading.sheet, list(error.faults), {}
            return
        self.sheet = layout.columns.table.name
        self._add_columns(layout)
        try:
            self.parser = parser_for(league, layout, self.reading)
            self.plan = Plan(league, self.parser)
        except RuleError as error:
            self._sort_faults(error)
        self._keep_open_questions(layout)
        self.data = self._shown

    def _add_columns(self, layout: Layout) -> None:
        labels = [(label, label) for label in layout.columns.labels]
        unsettled = {fault.column for fault in layout.faults}
        for role, (label, _) in ROLES.items():
            name = choice(role)
            options = [("", "Choose…")] * (name in unsettled)
            options += [(NO_COLUMN, "None")] * (role not in {"eater", "amount"})
            self.fields[name] = forms.CharField(
                label=label, required=False, widget=forms.Select(choices=[*options, *labels])
            )
            self._shown[name] = "" if name in unsettled else layout.label(role) or NO_COLUMN

    def _sort_faults(self, error: RuleError) -> None:
        for fault in error.faults:
            if fault.row is None and fault.column in self.fields:
                self.add_error(fault.column, fault.message)
            else:
                self.faults.append(fault)

    def _keep_open_questions(self, layout: Layout) -> None:
        parser, foods = self.parser, contents(self.league.box).foods.values()
        self.fields["food"].widget.choices = [("", "Choose…"), *((f.name, f.name) for f in foods)]
        self.fields["dates"].widget.choices = [
            ("", "Choose…"),
            (Order.DAY_FIRST, "The day first"),
            (Order.MONTH_FIRST, "The month first"),
        ]
        if parser and parser.food:
            self._shown["food"] = parser.food.name
            self.fields["minutes"].widget.attrs["placeholder"] = parser.food.chart.minutes
        is_open = {
            "food": parser.needs_food if parser else self.reading.food,
            "minutes": "minutes" not in layout.places,
            "dates": parser.dates.doubtful if parser else self.reading.dates,
        }
        for name, wanted in is_open.items():
            if not (wanted or self._shown.get(name) or name in self.errors):
                del self.fields[name]

    @property
    def look_alikes(self) -> list[LookAlike]:
        """Where joining two names is what stopped the plan, they must stay on show to be parted."""
        if self.plan:
            return self.plan.look_alikes
        return [LookAlike(key, key.title(), "its look-alike", True) for key in self.reading.same]

    @property
    def has_blanks(self) -> bool:
        """Whether "same as above" makes any difference."""
        parser = self.parser
        is_open = bool(parser and (parser.rows.has_blank_names or parser.blanks.count))
        return is_open or self.reading.same_as_above

    def questions(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in _ALWAYS_SHOWN or field.errors]

    def other_columns(self) -> list[forms.BoundField]:
        return [field for field in self if not (field.name in _ALWAYS_SHOWN or field.errors)]
