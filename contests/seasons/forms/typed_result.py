"""The form for a typed result or its correction. It is sent to be checked, and then saved."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from html import escape
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.safestring import SafeString, mark_safe

from charts.contents import contents
from charts.fields import ReadField, add_faults
from charts.pieces.faults import RuleError, quoted
from contests import naming
from contests.commentary.words import listed
from contests.forms import DayField
from contests.models import Contest, Stage
from contests.seasons.models import Fixture
from contests.seasons.picks.models import Pick
from contests.seasons.typed_results import check_result, season_questions
from contests.seating import copy_food_details
from contests.typed import page_state
from contests.typed.changes import changes, kept_copy
from contests.typed.display import TypedResult, level_at_the_top
from contests.typed.field_reader import FieldReader
from contests.typed.lines import LARGEST_TYPED_FIELD
from contests.typed.names import Names
from contests.typed.pasting import read_paste
from contests.typed.questions import questions
from contests.typed.rows import Row, put_rows, sent_rows
from contests.typed.submission import Submission, give_places, stored_entries

_MOST_SKIPPED, _MOST_SUGGESTED, _LONGEST_PASTE = 3, 500, 20_000


class ResultForm(forms.Form):
    food = forms.ChoiceField()
    name = ReadField(max_length=80, required=False)
    date = DayField(label="Played on")
    time = forms.TimeField(
        required=False,
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
        help_text="Picks made before then stand. With no time, all from that day on are returned.",
    )
    by_minute = forms.BooleanField(required=False, label="Minute by minute")
    paste = forms.CharField(
        required=False, max_length=_LONGEST_PASTE, strip=False, widget=forms.Textarea({"rows": 6})
    )
    reason = ReadField(max_length=200, help_text="Everyone who can see the contest will see this.")

    def __init__(self, contest: Contest, fixture: Fixture | None, sent: QueryDict | None) -> None:
        self.contest, self.fixture, self.stored = contest, fixture, stored_entries(contest)
        self.names = Names(contest.league, {entry.eater_id for entry in self.stored})
        self.notes: list[str] = []
        self.values = page_state.opening(contest, self.stored) if sent is None else sent.copy()
        self.was_overtaken = page_state.catch_up(self.values, contest, self.stored)
        super().__init__(None if sent is None else self.values, initial=self.values.dict())
        self._fit_fields()
        self._paste_error = self._take_paste()
        self.rows = sent_rows(self.values)
        self.reader = FieldReader(contest, self.names, self.values.getlist("add"))

    def _fit_fields(self) -> None:
        contest, league = self.contest, self.contest.league
        if contest.pk:
            del self.fields["food"]
        else:
            self.menu = menu = contents(league.box).menu
            choices = [(food.key, f"{food.name} · {food.chart.minutes} minutes") for food in menu]
            self.fields["food"] = forms.ChoiceField(choices=choices)
            chosen = (food for food in menu if food.key == self.values.get("food"))
            copy_food_details(contest, next(chosen, menu[0]))
            self.fields["name"].help_text = "If this is empty, it is named after its food."
        if not contest.is_typed:
            del self.fields["reason"]
        self.fields["date"].widget.attrs["max"] = league.today().isoformat()
        if contest.year_only:
            self.fields["date"].required = False
            self.fields["date"].help_text = f"Leave it empty to keep {contest.date_text} alone."
        self.fields["time"].label = f"Play began, in {league.time_zone.replace('_', ' ')}"
        self.fields["time"].widget.attrs["data-zone"] = league.time_zone
        # Whether anyone has picked is a secret until the result is in.
        may_have_picks = self.fixture and (
            contest.stage == Stage.LOCKED or Pick.even_if_late.filter(fixture=contest.pk).exists()
        )
        if not may_have_picks:
            del self.fields["time"]

    def _take_paste(self) -> str:
        """Move what was pasted onto the lines, or else leave it and say why."""
        text = self.values.get("paste", "")
        if not text.strip() or len(text) > _LONGEST_PASTE:
            return ""
        try:
            pasted = read_paste(text, self.names, self.contest.minutes)
        except RuleError as error:
            return str(error)
        rows = page_state.with_pasted(sent_rows(self.values), pasted.rows)
        if len(rows) > LARGEST_TYPED_FIELD:
            return f"That makes {len(rows)} eaters, and a result has {LARGEST_TYPED_FIELD} at most."
        put_rows(self.values, rows)
        self.values["paste"] = ""
        if any(row.has_sheet for row in pasted.rows):
            self.values["by_minute"] = "on"
        if skipped := pasted.skipped:
            more = len(skipped[_MOST_SKIPPED:])
            some = ", ".join(map(quoted, skipped[:_MOST_SKIPPED]))
            self.notes.append(f"Left out, with no result: {some}{f' and {more} more' * bool(more)}")
        return ""

    def clean(self) -> None:
        if self._paste_error:
            self.add_error("paste", self._paste_error)
        rows = self.rows if self.cleaned_data.get("by_minute") else map(_total_alone, self.rows)
        try:
            entries = self.reader.read(list(rows), self.stored)
            if {"name", "date"} <= self.cleaned_data.keys():
                give_places(entries, self.stored, self.eat_off_keys)
                self.submission = Submission(entries=entries, **self._details())
                check_result(self.contest, self.fixture, self.submission)
        except RuleError as error:
            add_faults(self, error)

    def _details(self) -> dict[str, Any]:
        contest, typed = self.contest, self.cleaned_data
        day, began = typed["date"] or contest.date, None
        if typed.get("time"):
            began = datetime.combine(day, typed["time"], contest.league.zone)
        closed = contest.on_paper_at
        # The form shows minutes, and a pick may have come seconds before picks closed.
        if closed and ("time" not in self.fields or _to_the_minute(closed) == began):
            began = closed if timezone.localdate(closed, contest.league.zone) == day else None
        name = typed["name"] or contest.name or naming.automatic_name(contest.food_name)
        return {"name": name, "day": day, "began": began, "year_only": not typed["date"]}

    def lines(self) -> Iterator[tuple[Row, dict[str, str], bool]]:
        """Every line, filled or not, with its faults by column and whether its name is unknown."""
        self.is_valid()
        spare = [Row()] * (LARGEST_TYPED_FIELD - len(self.rows))
        for at, row in enumerate([*self.rows, *spare]):
            yield row, self.reader.faults.get(at, {}), at in self.reader.strangers

    def suggestions(self) -> str:
        names = self.names.active(_MOST_SUGGESTED)
        return mark_safe("".join([f'<option value="{escape(name)}">' for name in names]))

    @property
    def eat_off_keys(self) -> list[str]:
        return self.values.getlist("eat_off")

    # The rest is for the check, once the form is valid.

    @cached_property
    def result(self) -> TypedResult:
        for entry in self.submission.entries:
            entry.best_to_beat = None  # Marks are worked out when it is saved.
        return TypedResult(self.contest, self.submission.entries)

    @cached_property
    def questions(self) -> list[str]:
        new, left_out = self.submission, self.reader.left_out
        asked = questions(self.contest, self.stored, new)
        if left_out:
            asked.append(f"With no total, {listed(left_out)} will be left out.")
        if self.fixture:
            asked += season_questions(self.fixture, self.stored, new)
        return asked

    @cached_property
    def changes(self) -> list[str]:
        return changes(self.contest, self.stored, self.submission) if self.contest.is_typed else []

    @property
    def is_saved_already(self) -> bool:
        """As when it is sent again from an old page, which may have asked for no reason."""
        return self.errors.keys() <= {"reason"} and not self.changes

    def level(self) -> list[tuple[str, str, bool]]:
        """The key and name of each who could have won an eat-off, and whether they are ticked."""
        level = level_at_the_top(self.submission.entries)
        return [(e.eater.key, e.name, e.eater.key in self.eat_off_keys) for e in level]

    def carried(self) -> SafeString:
        """What the check's own form sends again. A template is too slow for 250 inputs."""
        put_rows(self.values, self.rows)
        inputs = [
            f'<input type="hidden" name="{escape(name)}" value="{escape(value)}">'
            for name, values in self.values.lists()
            if name not in {"csrfmiddlewaretoken", "do", "checked", "eat_off"}
            for value in values
        ]
        return mark_safe("".join(inputs))

    @cached_property
    def digest(self) -> str:
        """Stands for all that the check shows, so that nothing is saved but what was seen."""
        new = self.submission
        shown = [new.name, new.day, kept_copy(new.entries), self.questions, self.changes]
        return hashlib.sha256(repr(shown).encode()).hexdigest()


def _total_alone(row: Row) -> Row:
    """Minutes that were typed and then hidden still count, unless a total has taken their place."""
    return replace(row, minutes="", push="", adjustment="") if row.total else row


def _to_the_minute(at: datetime) -> datetime:
    return at.replace(second=0, microsecond=0)
